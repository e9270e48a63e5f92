<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jmpi</groupId>
    <artifactId>jmpi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>minimd</artifactId>
  <description>Molecular dynamics</description>

  <dependencies>
    <dependency>
      <groupId>jmpi</groupId>
      <artifactId>miniapps-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jmpi</groupId>
      <artifactId>miniapps-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.incubator.vector</arg>
            <arg>-Xlint:-incubating</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>jmpi.miniapps.minimd.MiniMd</mainClass>
            </manifest>
            <manifestEntries>
              <!-- Each caller that inlined the vector loops would take the JIT 0.1 s. The kernels
                   are optimised sooner, since ranks that share their counters slow each other. -->
              <Jmpi-Jvm-Options>--add-modules=jdk.incubator.vector -XX:CompileCommand=dontinline,*.VectorLennardJones::* -XX:CompileCommand=CompileThresholdScaling,jmpi.miniapps.minimd.*::*,0.2</Jmpi-Jvm-Options>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
