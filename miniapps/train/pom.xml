<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jmpi</groupId>
    <artifactId>jmpi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>train</artifactId>
  <description>Data-parallel training of image classifiers, as a malleable job</description>

  <properties>
    <!-- No part of the archive: users copy this folder into its lib. -->
    <installed>${project.build.directory}/lib/train</installed>
  </properties>

  <dependencies>
    <!-- jmpirun puts these two on the class path. -->
    <dependency>
      <groupId>jmpi</groupId>
      <artifactId>jmpi-core</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>jmpi</groupId>
      <artifactId>miniapps-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>jmpi</groupId>
      <artifactId>miniapps-common</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>jmpi</groupId>
      <artifactId>jmpi-djl</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>jmpi</groupId>
          <artifactId>jmpi-core</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--enable-native-access=ALL-UNNAMED -XX:TieredStopAtLevel=1 -Dai.djl.offline=true</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${installed}</outputDirectory>
          <archive>
            <manifest>
              <mainClass>jmpi.miniapps.train.Train</mainClass>
              <addClasspath>true</addClasspath>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${installed}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
    <finalName>train</finalName>
  </build>
</project>
