<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jmpi</groupId>
    <artifactId>jmpi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>jmpi-compat-openmpi</artifactId>
  <description>Open MPI's Java API on jmpi</description>

  <properties>
    <javadoc.skip>false</javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>jmpi</groupId>
      <artifactId>jmpi-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Programs put classes of their own in package mpi, so ours that are not API get a prefix. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>jmpi:${project.artifactId}</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>mpi.</pattern>
                  <shadedPattern>mpi.Jmpi</shadedPattern>
                  <includes>
                    <include>mpi.Attributes*</include>
                    <include>mpi.Block*</include>
                    <include>mpi.Buffer*</include>
                    <include>mpi.Call*</include>
                    <include>mpi.CommState*</include>
                    <include>mpi.ComplexProduct*</include>
                    <include>mpi.DynamicProcesses*</include>
                    <include>mpi.FileTransfers*</include>
                    <include>mpi.Guarded*</include>
                    <include>mpi.Library*</include>
                    <include>mpi.Memory*</include>
                    <include>mpi.NeighborCollectives*</include>
                    <include>mpi.PointToPointCalls*</include>
                    <include>mpi.Reductions*</include>
                    <include>mpi.Scans*</include>
                    <include>mpi.Slices*</include>
                    <include>mpi.VaryingCollectives*</include>
                    <include>mpi.WinAccesses*</include>
                  </includes>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
