<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>../jmpi-core/target/reports/apidocs</directory>
      <outputDirectory>javadoc/jmpi</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../jmpi-compat/openmpi/target/reports/apidocs</directory>
      <outputDirectory>javadoc/openmpi</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../jmpi-compat/mpj/target/reports/apidocs</directory>
      <outputDirectory>javadoc/mpj</outputDirectory>
    </fileSet>
  </fileSets>
  <componentDescriptors>
    <componentDescriptor>contents.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
