<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.paddock</groupId>
    <artifactId>paddock-itests</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>paddock-examples</artifactId>
  <description>Formats, lints and tests the example, whose own POM stands alone.</description>

  <dependencies>
    <dependency>
      <groupId>io.paddock</groupId>
      <artifactId>paddock-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.metatype.annotations</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>signed-tokens/src/main/java</sourceDirectory>
    <testSourceDirectory>signed-tokens/src/test/java</testSourceDirectory>
  </build>
</project>
