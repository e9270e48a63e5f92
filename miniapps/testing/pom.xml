<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jmpi</groupId>
    <artifactId>jmpi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>miniapps-testing</artifactId>
  <description>Runs a miniapp within a test; not shipped</description>

  <dependencies>
    <dependency>
      <groupId>jmpi</groupId>
      <artifactId>miniapps-common</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
