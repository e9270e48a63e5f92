<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jmpi</groupId>
    <artifactId>jmpi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>jmpi-compat-mpj</artifactId>
  <description>The mpiJava 1.2 and MPJ Express API on jmpi</description>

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
                    <include>mpi.Base*</include>
                    <include>mpi.Blocks*</include>
                    <include>mpi.Bounds*</include>
                    <include>mpi.CollectiveCalls*</include>
                    <include>mpi.Library*</include>
                    <include>mpi.Object*</include>
                    <include>mpi.Packing*</include>
                    <include>mpi.PointToPointCalls*</include>
                    <include>mpi.Serialization*</include>
                    <include>mpi.Slice*</include>
                    <include>mpi.Transfers*</include>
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
