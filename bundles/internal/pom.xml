<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.paddock</groupId>
    <artifactId>paddock-bundles</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>paddock-internal</artifactId>
  <description>Contracts that only Paddock's own bundles use between themselves.</description>

  <dependencies>
    <dependency>
      <groupId>io.paddock</groupId>
      <artifactId>paddock-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>
</project>
