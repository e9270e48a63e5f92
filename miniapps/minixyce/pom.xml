<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jmpi</groupId>
    <artifactId>jmpi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>minixyce</artifactId>
  <description>Circuit simulation</description>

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
              <mainClass>jmpi.miniapps.minixyce.MiniXyce</mainClass>
            </manifest>
            <manifestEntries>
              <!-- Only reading makes garbage, which would otherwise fill a large young generation.
                   The product's loop takes twice as long once it is inlined among the messages. -->
              <Jmpi-Jvm-Options>-Xmn8m -XX:CompileCommand=dontinline,*.CompressedRows::multiply</Jmpi-Jvm-Options>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
