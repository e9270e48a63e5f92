<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jmpi</groupId>
    <artifactId>jmpi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cloverleaf</artifactId>
  <description>Compressible hydrodynamics</description>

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
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>jmpi.miniapps.cloverleaf.CloverLeaf</mainClass>
            </manifest>
            <manifestEntries>
              <!-- Kernels are called once a row, so compiling their running loops too is wasted work,
                   and waiting for hundreds of calls is wasted time. -->
              <Jmpi-Jvm-Options>-XX:-UseOnStackReplacement -XX:CompileCommand=CompileThresholdScaling,jmpi.miniapps.cloverleaf.*::*,0.1</Jmpi-Jvm-Options>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
