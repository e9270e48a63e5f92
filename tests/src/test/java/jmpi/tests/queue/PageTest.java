package jmpi.tests.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The queue's page in Chromium. With -Dscreenshot=FILE it also leaves a picture. */
class PageTest {
  private static final String NAME = "<img src=x onerror=\"document.title='run'\"> & </td>";
  private static final String SETTINGS =
      "# By hand.\nnotice = 'echo <b>'\nbusy-watts = 90\nidle-watts = 30\n";

  @TempDir Path folder;

  @Test
  void itShowsJobsAsTextAndSavesOnlyGoodSettings() throws IOException {
    Path hosts = Files.writeString(folder.resolve("hosts"), "localhost slots=2\n");
    Path settings = Files.writeString(folder.resolve("power.toml"), SETTINGS);
    try (TestQueue queue = new TestQueue(folder.resolve("queue"), command -> command);
        Browser browser = new Browser(folder)) {
      queue.start("--hostfile", hosts, "--power-file", settings);
      String address = queue.run("page").out().strip();
      queue.run("submit", "--name", NAME, "echo", "<script>x</script>");
      assertThat(address).startsWith("http://127.0.0.1:");
      assertThat(post(address.replaceAll("\\?.*", ""), "idle-seconds=1")).isEqualTo(403);
      assertThat(post(address + "0", "idle-seconds=1")).isEqualTo(403);

      browser.navigate("location = '" + address + "'");
      assertThat(browser.evaluate("document.body.innerText"))
          .contains(
              NAME, "echo '<script>x</script>'", "echo <b>", "localhost\ton", "Modelled energy");
      assertThat(browser.evaluate("document.title + document.images.length")).isEqualTo("jmpiq0");
      assertThat(browser.evaluate("document.querySelector('svg').textContent")).contains("in use");

      type(browser, "idle-seconds", "-5");
      type(browser, "group0.name", "\"><i>front");
      type(browser, "group0.hosts", "localhost");
      assertThat(save(browser)).isEqualTo("Not saved: idle-seconds must be at least 0, not -5.");
      assertThat(settings).hasContent(SETTINGS);

      type(browser, "idle-seconds", "45");
      assertThat(save(browser)).isEqualTo("Saved.");
      assertThat(browser.evaluate("document.getElementById('status').innerText"))
          .contains("\"><i>front");
      assertThat(post(address, "notice=false&spare-hosts=2")).isEqualTo(200);
      assertThat(settings)
          .content()
          .contains("idle-seconds = 45", "spare-hosts = 2", "[[group]]", "echo <b>");
      assertThat(folder.resolve("power.toml.bak")).hasContent(SETTINGS);
      queue.awaitLog("job 1: done");
      if (System.getProperty("screenshot") != null) {
        browser.screenshot(Path.of(System.getProperty("screenshot")));
      }
    }
  }

  private static void type(Browser browser, String field, String text) throws IOException {
    browser.evaluate("document.forms.settings['%s'].value = '%s'".formatted(field, text));
  }

  private static String save(Browser browser) throws IOException {
    browser.navigate("document.querySelector('button').click()");
    return browser.evaluate("document.getElementById('outcome').innerText");
  }

  private static int post(String address, String form) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) URI.create(address).toURL().openConnection();
    connection.setDoOutput(true);
    connection.getOutputStream().write(form.getBytes(UTF_8));
    return connection.getResponseCode();
  }
}
