<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jmpi</groupId>
    <artifactId>jmpi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>laplace</artifactId>
  <description>Jacobi iteration, as a malleable job</description>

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
              <mainClass>jmpi.miniapps.laplace.Laplace</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
