<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.paddock</groupId>
    <artifactId>paddock-bundles</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>paddock-shell</artifactId>
  <description>The operator's commands, and the socket that they are reached through.</description>

  <dependencies>
    <dependency>
      <groupId>io.paddock</groupId>
      <artifactId>paddock-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.paddock</groupId>
      <artifactId>paddock-internal</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.paddock</groupId>
      <artifactId>paddock-config</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.paddock</groupId>
      <artifactId>paddock-json</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.gogo.runtime</artifactId>
      <version>${gogo.runtime.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>${picocli.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>${jackson.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <configuration>
          <bnd><![CDATA[
            Bundle-SymbolicName: io.paddock.shell
            -conditionalpackage: io.paddock.json
            Import-Package: !org.jspecify.*,!com.google.errorprone.*,*
            -noextraheaders: true
            -noimportjava: true
          ]]></bnd>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
