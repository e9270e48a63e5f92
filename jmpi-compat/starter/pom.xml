<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jmpi</groupId>
    <artifactId>jmpi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>jmpi-starter</artifactId>
  <description>The jars that start scripts for MPJ Express and Open MPI name</description>

  <properties>
    <!-- Scripts run starter.jar with whatever java they have. -->
    <maven.compiler.release>8</maven.compiler.release>
    <lint>-Xlint:all,-options,-classfile</lint>
    <core.jars>../../lib/jmpi-core.jar ../../lib/jmpi-collectives.jar ../../lib/jspecify.jar</core.jars>
  </properties>

  <build>
    <finalName>starter</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>${lint}</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <configuration>
              <archive>
                <manifest>
                  <mainClass>jmpi.starter.Starter</mainClass>
                </manifest>
              </archive>
            </configuration>
          </execution>
          <!-- mpj.jar and mpi.jar hold only a manifest, which leads to a facade and the library. -->
          <execution>
            <id>mpj</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>mpj</classifier>
              <excludes>
                <exclude>**</exclude>
              </excludes>
              <archive>
                <addMavenDescriptor>false</addMavenDescriptor>
                <manifestEntries>
                  <Class-Path>../../lib/compat/jmpi-compat-mpj.jar ${core.jars}</Class-Path>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
          <execution>
            <id>mpi</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>mpi</classifier>
              <excludes>
                <exclude>**</exclude>
              </excludes>
              <archive>
                <addMavenDescriptor>false</addMavenDescriptor>
                <manifestEntries>
                  <Class-Path>../../lib/compat/jmpi-compat-openmpi.jar ${core.jars}</Class-Path>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
