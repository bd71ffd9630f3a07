<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.paddock</groupId>
    <artifactId>paddock</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>paddock-bundles</artifactId>
  <packaging>pom</packaging>
  <description>What every Paddock bundle's build shares.</description>

  <modules>
    <module>api</module>
    <module>internal</module>
    <module>json</module>
    <module>wire</module>
    <module>protocol</module>
    <module>tree</module>
    <module>server</module>
    <module>journal</module>
    <module>storage-contract</module>
    <module>storage-file</module>
    <module>lmdb-runtime</module>
    <module>storage-lmdb</module>
    <module>transport-netty</module>
    <module>quorum-zab</module>
    <module>audit</module>
    <module>auth-digest</module>
    <module>auth-ip</module>
    <module>auth-x509</module>
    <module>auth-sasl</module>
    <module>tls</module>
    <module>reaper-container</module>
    <module>reaper-ttl</module>
    <module>tools</module>
    <module>config</module>
    <module>features</module>
    <module>log</module>
    <module>client</module>
    <module>recipes</module>
    <module>shell</module>
    <module>admin</module>
    <module>migration</module>
    <module>console</module>
    <module>karaf</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.annotation</artifactId>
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
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <configuration>
          <bnd><![CDATA[
            Bundle-SymbolicName: io.${replacestring;${project.artifactId};-;.}
            Import-Package: !org.jspecify.*,!com.google.errorprone.*,*
            -noextraheaders: true
            -noimportjava: true
          ]]></bnd>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>bnd-process</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
          <archive>
            <manifestFile>${project.build.outputDirectory}/META-INF/MANIFEST.MF</manifestFile>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
