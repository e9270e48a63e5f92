package jmpi.internal.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.internal.messaging.Messenger;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall;
import org.jspecify.annotations.Nullable;

/** Collectives of objects: first the lengths, then the bytes. */
public final class ObjectCollectives {
  private ObjectCollectives() {}

  public static <T> T broadcast(Communicator ranks, @Nullable T value, Codec<T> codec, int root) {
    Scope scope = ranks instanceof Messenger own ? own.scope() : null;
    if (scope != null && scope.observes()) {
      UserCall call = scope.call(UserCall.Kind.JOINT, UserCall.Form.BLOCKING, "broadcast");
      call.destination = root;
      try (var _ = call.begin()) {
        return call.returns(broadcast(ranks, value, codec, root));
      }
    }
    if (ranks.rank() != root) {
      byte[] bytes = new byte[ranks.broadcast(0, root)];
      ranks.broadcast(Data.of(bytes), root);
      return codec.decode(bytes);
    }
    byte[] bytes = codec.encode(Objects.requireNonNull(value, "the root has nothing to broadcast"));
    ranks.broadcast(bytes.length, root);
    ranks.broadcast(Data.of(bytes), root);
    return value;
  }

  public static <T> List<T> allGather(Communicator ranks, T value, Codec<T> codec) {
    Scope scope = ranks instanceof Messenger own ? own.scope() : null;
    if (scope != null && scope.observes()) {
      try (UserCall call = scope.beginJoint("allGather")) {
        return call.returns(allGather(ranks, value, codec));
      }
    }
    byte[] mine = codec.encode(value);
    int[] lengths = ranks.allGather(mine.length);
    byte[] all = ranks.allGatherVarying(mine);
    List<T> values = new ArrayList<>();
    int start = 0;
    for (int length : lengths) {
      values.add(codec.decode(Arrays.copyOfRange(all, start, start + length)));
      start += length;
    }
    return values;
  }
}
