<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jmpi</groupId>
    <artifactId>jmpi-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jmpi-djl</artifactId>
  <description>Data-parallel training for Deep Java Library, on its PyTorch engine</description>

  <properties>
    <javadoc.skip>false</javadoc.skip>
    <djl.version>0.36.0</djl.version>
    <pytorch.version>2.7.1</pytorch.version>
    <!-- Whose native libraries to fetch. The profiles below choose them for other systems. -->
    <pytorch.platform>linux-x86_64</pytorch.platform>
  </properties>

  <dependencies>
    <dependency>
      <groupId>jmpi</groupId>
      <artifactId>jmpi-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>ai.djl</groupId>
      <artifactId>api</artifactId>
      <version>${djl.version}</version>
    </dependency>
    <dependency>
      <groupId>ai.djl.pytorch</groupId>
      <artifactId>pytorch-engine</artifactId>
      <version>${djl.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>ai.djl.pytorch</groupId>
      <artifactId>pytorch-jni</artifactId>
      <version>${pytorch.version}-${djl.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>ai.djl.pytorch</groupId>
      <artifactId>pytorch-native-cpu</artifactId>
      <version>${pytorch.version}</version>
      <classifier>${pytorch.platform}</classifier>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Offline from the start, whichever class of DJL a test touches first. -->
          <argLine>--enable-native-access=ALL-UNNAMED -XX:TieredStopAtLevel=1 -Dai.djl.offline=true</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>linux-aarch64</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <pytorch.platform>linux-aarch64</pytorch.platform>
      </properties>
    </profile>
    <profile>
      <id>osx-aarch64</id>
      <activation>
        <os>
          <family>mac</family>
        </os>
      </activation>
      <properties>
        <pytorch.platform>osx-aarch64</pytorch.platform>
      </properties>
    </profile>
    <profile>
      <id>win-x86_64</id>
      <activation>
        <os>
          <family>windows</family>
        </os>
      </activation>
      <properties>
        <pytorch.platform>win-x86_64</pytorch.platform>
      </properties>
    </profile>
  </profiles>
</project>
