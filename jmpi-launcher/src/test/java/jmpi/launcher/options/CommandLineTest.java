package jmpi.launcher.options;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import jmpi.internal.text.CommandException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  private static final Map<String, String> VARIABLES =
      Map.of(
          "OMPI_MCA_btl_tcp_if_include", "eth0",
          "OMPI_MCA_unheard_of", "1",
          "OMPI_MCA_orte_default_hostfile", "hosts",
          "MPIEXEC_TIMEOUT", "9");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -env A 1 -env B=2=3 -x C a        | -x A=1 -x B=2=3 -x C [a]
          -genv A 1 a : -genv=B=2 b         | --export A=1 --export B=2 [a] : [b]
          -J -ea -J-Xmx1g -Da=b -J=-c a     | -J -ea -J -Xmx1g -J -Da=b -J -c [a]
          -cp -np -- -np 2                  | -cp -np [-np, 2]
          a : --encrypt -n 2 b              | --encrypt [a] : -np 2 [b]
          --timeout 9 a : --timeout 9 b     | --timeout 9 --timeout 9 [a] : [b]
          -npersocket 2 --prefix /opt a     | --map-by ppr:2:socket [a]
          -genvlist A,B -envlist C -genvall a | -x C --export A --export B --export-all [a]
          --output tag,DIR=o:copy,merge a   | --tag-output --merge-stderr-to-stdout --output-filename o [a]
          --display=map,bindings a          | --report-bindings --display-map [a]
          -mca plm_rsh_agent ssh:rsh a      | --ssh-command ssh [a]
          a : --mca btl self,tcp b          | --transport tcp [a] : [b]
          --mca btl ^openib --mca pml ucx a | [a]
          -mca mca_base_env_list A=1,2;B; a | --export A=1,2 --export B [a]
          --mca rmaps_base_oversubscribe 0 a | [a]
          --bind-to none --mca hwloc_base_binding_policy core a | --bind-to core --bind-to none [a]
          --launcher-variables a            | --launcher-variables --timeout 9 --if-include eth0 [a]
          """)
  void aLineMeans(String line, String meaning) {
    assertThat(meaning(line)).isEqualTo(meaning);
  }

  @Test
  void anOptionWithoutEffectIsRemarkedOnUnlessItCannotMatter() {
    CommandLine line = parse("--launcher-variables --mca frob 1 -usize 9 --allow-run-as-root a");

    assertThat(line.ignored())
        .map(remark -> remark.split(" has no effect", -1)[0])
        .containsExactly("--mca frob 1", "-usize 9");
    assertThat(line.harmless()).singleElement().asString().startsWith("--allow-run-as-root");
  }

  @Test
  void aWishForAFabricIsAnsweredWithTheTransport() {
    CommandLine line = parse("--mca btl openib,self,vader --mca pml ucx --mca mtl ^ofi a");

    assertThat(line.ignored()).hasSize(2).allMatch(remark -> remark.contains("--transport ofi"));
  }

  @ParameterizedTest
  @CsvSource({
    "--xterm 0 a, --output-filename",
    "--max-restarts 2 a, --restart N",
    "-membind interleave:0 a, numactl",
    "--output xml a, --tag-output",
    "--with-ft maybe a, cannot be 'maybe'",
    "--bynode=1 a, takes no =VALUE"
  })
  void anOptionThatWouldChangeTheJobIsRefusedWithWhatToUse(String line, String advice) {
    assertThatThrownBy(() -> parse(line)).hasMessageContaining(advice);
  }

  @Test
  void anAppFileReadsAlikeHoweverItWasSaved() throws IOException {
    String text =
        """
        # The coupled run
        -genv G 1

        -np 1 boss 'two words' http://a/b#c // first
        \t-np 2 -x A="b c" \\
           worker : -n 3 idler :
        """;
    Path file = folder.resolve("app");
    for (byte[] saved :
        List.of(
            text.getBytes(UTF_8),
            ("\uFEFF" + text.replace("\n", " \r\n")).getBytes(UTF_8),
            text.strip().getBytes(UTF_16))) {
      Files.write(file, saved);
      List<Options> programs = parse("-x B=1 -configfile " + file).programs();

      assertThat(programs)
          .extracting(Options::words)
          .containsExactly(
              List.of("boss", "two words", "http://a/b#c"), List.of("worker"), List.of("idler"));
      assertThat(programs).extracting(p -> p.integer(Option.RANKS)).containsExactly(1, 2, 3);
      assertThat(programs.get(1).all(Option.VARIABLE)).containsExactly("B=1", "A=b c");
      assertThat(programs.getFirst().all(Option.EXPORT)).containsExactly("G=1");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a;;--frob b         | app:3: unknown option --frob
          a;b it's            | app:2: the quote ' is not closed
          -np 2               | app:1: there is no program
          a;--bind-to core b  | app:2: --bind-to holds for the whole job
          --app app           | app:1: an app file cannot name another
          ;# nothing          | names no program
          """)
  void aWrongAppFileIsNamedWithItsLine(String lines, String message) throws IOException {
    Path file = Files.writeString(folder.resolve("app"), lines.replace(';', '\n'));

    assertThatThrownBy(() -> parse("--app " + file))
        .isInstanceOfSatisfying(CommandException.class, e -> assertThat(e.status()).isEqualTo(2))
        .hasMessageContaining(message);
  }

  private static CommandLine parse(String line) {
    return CommandLine.parse(List.of(line.split(" ", -1)), VARIABLES);
  }

  /** The line in jmpirun's own options, in the order of their table. */
  private static String meaning(String line) {
    StringJoiner programs = new StringJoiner(" : ");
    for (Options program : parse(line).programs()) {
      StringJoiner words = new StringJoiner(" ");
      for (Option option : Option.values()) {
        program.all(option).forEach(value -> words.add((option + " " + value).strip()));
      }
      programs.add(words.add(program.words().toString()).toString());
    }
    return programs.toString();
  }
}
