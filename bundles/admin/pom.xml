<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.paddock</groupId>
    <artifactId>paddock-bundles</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>paddock-admin</artifactId>
  <description>The admin port: ZooKeeper's commands, Prometheus metrics, health checks, and other bundles' pages.</description>

  <properties>
    <prometheus.version>1.10.0</prometheus.version>
  </properties>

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
      <artifactId>paddock-json</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-common</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-buffer</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-transport</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-base</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-instrumentation-jvm</artifactId>
      <version>${prometheus.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exposition-textformats</artifactId>
      <version>${prometheus.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <configuration>
          <!-- As a bundle, Netty's HTTP codec would bring in two more that it does not use here, at every start. -->
          <bnd><![CDATA[
            Bundle-SymbolicName: io.paddock.admin
            -conditionalpackage: io.paddock.json,io.netty.handler.codec.http,io.prometheus.metrics.*
            Import-Package: !org.jspecify.*,!com.google.errorprone.*,!javax.annotation,!io.opentelemetry.*,!io.prometheus.*,\
              !io.netty.handler.codec.http.*,!io.netty.handler.codec.compression,\
              !io.netty.handler.ssl,!io.netty.handler.stream,!com.aayushatharva.*,\
              com.sun.management;resolution:=optional,*
            DynamicImport-Package: io.netty.handler.ssl
            -noextraheaders: true
            -noimportjava: true
          ]]></bnd>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
