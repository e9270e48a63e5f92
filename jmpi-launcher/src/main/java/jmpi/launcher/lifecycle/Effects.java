package jmpi.launcher.lifecycle;

import java.util.ArrayList;
import java.util.List;

/** The time of the event that is being handled, and its effects so far. */
final class Effects {
  private List<Effect> made = new ArrayList<>();
  private long nowMillis;

  void begin(long millis) {
    made = new ArrayList<>();
    nowMillis = millis;
  }

  long nowMillis() {
    return nowMillis;
  }

  void add(Effect effect) {
    made.add(effect);
  }

  void say(String text) {
    add(new Effect.Say(text));
  }

  List<Effect> made() {
    return made;
  }
}
