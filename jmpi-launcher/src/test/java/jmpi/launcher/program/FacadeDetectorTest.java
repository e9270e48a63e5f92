package jmpi.launcher.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FacadeDetectorTest {
  @TempDir Path folder;

  /** Each class is given as its name and the methods that it calls. */
  @ParameterizedTest
  @CsvSource({
    "app.Main mpi.MPI.Init mpi.Comm.getRank,                          OPENMPI",
    "app.Main mpi.MPI.Init mpi.Comm.Rank,                             MPJ",
    "app.Main mpi.MPI.Init lib.Part.run; lib.Part mpi.Comm.Send,      MPJ",
    "app.Main; app.LoadedByName mpi.Comm.Rank,                        MPJ",
    "app.Main mpi.Comm.getRank; app.Unrelated mpi.Comm.Rank,          OPENMPI",
    "app.Main mpi.Comm.getRank; mpi.Comm mpi.Comm.GetRank,            OPENMPI",
    "app.Main mpi.MPI.Init mpi.MPI.Finalize; mpjdev.Status,           MPJ",
    "app.Main mpi.Part.Run; mpi.Part mpi.Comm.getRank,                OPENMPI",
    "app.Main jmpi.Mpi.init; app.Unrelated mpi.Comm.Rank,",
    "app.Main mpi.course.Helper.Run,"
  })
  void theFacadeIsToldFromWhatTheProgramCalls(String classes, Facade expected) throws IOException {
    for (String description : classes.split("; ", -1)) {
      List<String> words = List.of(description.split(" ", -1));
      write(words.getFirst(), words.subList(1, words.size()));
    }

    try (ClassPath classPath = new ClassPath(List.of(folder))) {
      assertThat(FacadeDetector.detect(classPath, "app/Main"))
          .isEqualTo(Optional.ofNullable(expected));
    }
  }

  private void write(String name, List<String> calls) throws IOException {
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(name),
                type -> {
                  for (String call : calls) {
                    int dot = call.lastIndexOf('.');
                    ClassDesc owner = ClassDesc.of(call.substring(0, dot));
                    type.constantPool()
                        .methodRefEntry(owner, call.substring(dot + 1), ConstantDescs.MTD_void);
                  }
                });
    Path file = folder.resolve(name.replace('.', '/') + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, bytes);
  }
}
