<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.paddock</groupId>
    <artifactId>paddock</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>paddock-itests</artifactId>
  <packaging>pom</packaging>
  <description>Tests and measurements of whole servers. Only the examples ship.</description>

  <modules>
    <module>harness</module>
    <module>examples</module>
    <module>benchmark</module>
    <module>plugins</module>
    <module>karaf</module>
    <module>simulator</module>
    <module>fuzz</module>
    <module>tests</module>
    <module>osgi</module>
    <module>soak</module>
  </modules>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.zookeeper</groupId>
        <artifactId>zookeeper</artifactId>
        <version>3.9.6</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
