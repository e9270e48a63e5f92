package jmpi.internal.bench.output;

import static jmpi.internal.bench.Call.HEADER;
import static jmpi.internal.bench.Call.file;
import static jmpi.internal.bench.Call.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatsTest {
  @TempDir Path folder;
  private Path results;

  @BeforeEach
  void writeResults() {
    results =
        file(
            folder,
            "r.csv",
            HEADER + "../a_1,@<b>|50%&,strong,1,1,8\n../a_1,@<b>|50%&,strong,2,1,5\n");
  }

  @Test
  void labelsStayTextInEveryFormat() {
    assertThat(jmpibench("report", results, "--format=csv").out()).contains(",'@<b>|50%&,");
    assertThat(jmpibench("report", results, "--format=markdown").out())
        .contains("@\\<b\\>\\|50%\\&", "| 2 | 1 | 5.000 |");
    assertThat(jmpibench("report", results, "--format=latex").out())
        .contains("a\\_1", "\\textless{}b\\textgreater{}\\textbar{}50\\%\\&", "2 & 1 & 5.000 &");
  }

  @Test
  void extensionOfTheOutputChoosesTheFormat() {
    jmpibench("report", results, "--out", folder.resolve("table.TEX"));
    assertThat(folder.resolve("table.TEX")).content().startsWith("\\begin{table}");
  }

  @Test
  void plotsAreWellFormedFilesInsideTheirFolder() throws Exception {
    Path plots = folder.resolve("plots");
    jmpibench("report", results, "--plots", plots);
    for (String kind : new String[] {"speedup", "efficiency", "time"}) {
      Path svg = plots.resolve("a-1-strong-" + kind + ".svg");
      var document =
          DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(svg.toFile());
      assertThat(document.getDocumentElement().getTextContent())
          .contains("@<b>|50%&", "ideal", "ranks", kind);
    }
  }
}
