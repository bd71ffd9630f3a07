<?xml version="1.0" encoding="UTF-8"?>
<!-- What a server is made of. Each bundle named here is a dependency in features/pom.xml, which puts it in the distribution. -->
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="paddock-${project.version}">

  <feature name="paddock" version="${project.version}" description="A server with its default features">
    <feature version="${project.version}">paddock-server</feature>
    <feature version="${project.version}">digest</feature>
    <feature version="${project.version}">ip</feature>
    <feature version="${project.version}">reaper-container</feature>
    <feature version="${project.version}">reaper-ttl</feature>
    <feature version="${project.version}">recipes</feature>
    <feature version="${project.version}">admin</feature>
    <conditional>
      <condition>paddock-platform</condition>
      <feature version="${project.version}">drop-ins</feature>
      <feature version="${project.version}">shell</feature>
    </conditional>
    <conditional>
      <!-- This is the name of Karaf's own installer. -->
      <condition>feature</condition>
      <config name="paddock">
        dataDir=paddock-data
        clientPort=2181
        clientPortAddress=127.0.0.1
      </config>
      <bundle start-level="90">mvn:io.paddock/paddock-karaf/${project.version}</bundle>
    </conditional>
  </feature>

  <feature name="paddock-base" version="${project.version}" description="Declarative Services, the API and settings">
    <bundle start-level="10">mvn:org.osgi/org.osgi.util.function/${osgi.function.version}</bundle>
    <bundle start-level="10">mvn:org.osgi/org.osgi.util.promise/${osgi.promise.version}</bundle>
    <bundle start-level="10">mvn:org.osgi/org.osgi.service.component/${osgi.component.version}</bundle>
    <bundle start-level="10">mvn:io.paddock/paddock-api/${project.version}</bundle>
    <bundle start-level="10">mvn:io.paddock/paddock-internal/${project.version}</bundle>
    <bundle start-level="30">mvn:org.apache.felix/org.apache.felix.scr/${felix.scr.version}</bundle>
    <bundle start-level="40">mvn:io.paddock/paddock-config/${project.version}</bundle>
    <!-- Karaf looks for a provider of each service that a bundle needs, and no manifest lists these. -->
    <capability>osgi.service;objectClass=io.paddock.api.platform.Halt</capability>
    <capability>osgi.service;objectClass=io.paddock.api.platform.Ready</capability>
    <capability>osgi.service;objectClass=io.paddock.internal.platform.Settings</capability>
    <capability>osgi.service;objectClass=io.paddock.config.routing.Routing</capability>
  </feature>

  <feature name="paddock-platform" version="${project.version}" description="Logging and the installer of features; Karaf has its own">
    <feature version="${project.version}">paddock-base</feature>
    <bundle start-level="10">mvn:org.apache.felix/org.apache.felix.log/${felix.log.version}</bundle>
    <bundle start-level="20">mvn:io.paddock/paddock-log/${project.version}</bundle>
    <bundle start-level="20">mvn:org.apache.felix/org.apache.felix.configadmin/${felix.configadmin.version}</bundle>
    <bundle start-level="100">mvn:io.paddock/paddock-features/${project.version}</bundle>
  </feature>

  <feature name="paddock-netty" version="${project.version}" description="The Netty modules in use">
    <bundle start-level="50">mvn:io.netty/netty-common/${netty.version}</bundle>
    <bundle start-level="50">mvn:io.netty/netty-buffer/${netty.version}</bundle>
    <bundle start-level="50">mvn:io.netty/netty-resolver/${netty.version}</bundle>
    <bundle start-level="50">mvn:io.netty/netty-transport/${netty.version}</bundle>
    <bundle start-level="50">mvn:io.netty/netty-codec-base/${netty.version}</bundle>
    <bundle start-level="50">mvn:io.netty/netty-transport-native-unix-common/${netty.version}</bundle>
    <bundle start-level="50">mvn:io.netty/netty-transport-classes-epoll/${netty.version}</bundle>
    <bundle start-level="50">mvn:io.netty/netty-transport-native-epoll/${netty.version}/jar/linux-x86_64</bundle>
    <bundle start-level="50">mvn:io.netty/netty-transport-native-epoll/${netty.version}/jar/linux-aarch_64</bundle>
  </feature>

  <feature name="paddock-server" version="${project.version}" description="Storage, quorum, the tree and the client port">
    <feature version="${project.version}">paddock-base</feature>
    <feature version="${project.version}">paddock-netty</feature>
    <bundle start-level="50">mvn:io.paddock/paddock-wire/${project.version}</bundle>
    <bundle start-level="50">mvn:io.paddock/paddock-protocol/${project.version}</bundle>
    <bundle start-level="50">mvn:io.paddock/paddock-tree/${project.version}</bundle>
    <bundle start-level="55">mvn:io.paddock/paddock-storage-file/${project.version}</bundle>
    <bundle start-level="60">mvn:io.paddock/paddock-journal/${project.version}</bundle>
    <bundle start-level="65">mvn:io.paddock/paddock-quorum-zab/${project.version}</bundle>
    <bundle start-level="70">mvn:io.paddock/paddock-server/${project.version}</bundle>
    <bundle start-level="75">mvn:io.paddock/paddock-transport-netty/${project.version}</bundle>
    <capability>osgi.service;objectClass=io.paddock.internal.transport.ClientService</capability>
    <capability>osgi.service;objectClass=io.paddock.internal.admin.Ensemble</capability>
    <capability>osgi.service;objectClass=io.paddock.internal.admin.Sessions</capability>
    <capability>osgi.service;objectClass=io.paddock.internal.monitor.Monitor</capability>
  </feature>

  <feature name="storage-lmdb" version="${project.version}" description="Checkpoints in LMDB that write only what changed">
    <feature version="${project.version}">paddock-base</feature>
    <bundle start-level="50">mvn:io.paddock/paddock-lmdb-runtime/${project.version}</bundle>
    <bundle start-level="55">mvn:io.paddock/paddock-storage-lmdb/${project.version}</bundle>
    <capability>paddock.setting;key=snapshotStore;value=lmdb</capability>
  </feature>

  <feature name="digest" version="${project.version}" description="The digest ACL scheme">
    <feature version="${project.version}">paddock-base</feature>
    <bundle start-level="60">mvn:io.paddock/paddock-auth-digest/${project.version}</bundle>
  </feature>

  <feature name="ip" version="${project.version}" description="The ip ACL scheme">
    <feature version="${project.version}">paddock-base</feature>
    <bundle start-level="60">mvn:io.paddock/paddock-auth-ip/${project.version}</bundle>
  </feature>

  <feature name="audit" version="${project.version}" description="The audit log">
    <feature version="${project.version}">paddock-base</feature>
    <bundle start-level="60">mvn:io.paddock/paddock-audit/${project.version}</bundle>
    <capability>paddock.setting;key=audit.enable</capability>
  </feature>

  <feature name="tls" version="${project.version}" description="TLS for clients and peers">
    <feature version="${project.version}">paddock-base</feature>
    <feature version="${project.version}">paddock-netty</feature>
    <bundle start-level="50">mvn:io.netty/netty-handler/${netty.version}</bundle>
    <bundle start-level="60">mvn:io.paddock/paddock-tls/${project.version}</bundle>
    <capability>paddock.setting;key=secureClientPort</capability>
    <capability>paddock.setting;key=client.portUnification</capability>
    <capability>paddock.setting;key=sslQuorum</capability>
    <capability>paddock.setting;key=portUnification</capability>
    <capability>paddock.setting;key=admin.portUnification</capability>
    <capability>paddock.setting;key=admin.forceHttps</capability>
  </feature>

  <feature name="x509" version="${project.version}" description="The x509 ACL scheme">
    <feature version="${project.version}">paddock-base</feature>
    <bundle start-level="60">mvn:io.paddock/paddock-auth-x509/${project.version}</bundle>
    <capability>paddock.setting;key=secureClientPort</capability>
    <capability>paddock.setting;key=client.portUnification</capability>
    <capability>paddock.setting;key=authProvider.;value=org.apache.zookeeper.server.auth.X509AuthenticationProvider</capability>
  </feature>

  <feature name="sasl" version="${project.version}" description="The sasl ACL scheme, and SASL between peers">
    <feature version="${project.version}">paddock-base</feature>
    <bundle start-level="60">mvn:io.paddock/paddock-auth-sasl/${project.version}</bundle>
    <capability>paddock.setting;key=java.security.auth.login.config</capability>
    <capability>paddock.setting;key=sessionRequireClientSASLAuth</capability>
    <capability>paddock.setting;key=quorum.auth.enableSasl</capability>
    <capability>paddock.setting;key=authProvider.;value=org.apache.zookeeper.server.auth.SASLAuthenticationProvider</capability>
  </feature>

  <feature name="reaper-container" version="${project.version}" description="Deletes empty container nodes">
    <feature version="${project.version}">paddock-base</feature>
    <bundle start-level="60">mvn:io.paddock/paddock-reaper-container/${project.version}</bundle>
  </feature>

  <feature name="reaper-ttl" version="${project.version}" description="Deletes TTL nodes whose time is up">
    <feature version="${project.version}">paddock-base</feature>
    <bundle start-level="60">mvn:io.paddock/paddock-reaper-ttl/${project.version}</bundle>
  </feature>

  <feature name="client" version="${project.version}" description="Sessions for bundles, with no socket">
    <feature version="${project.version}">paddock-server</feature>
    <bundle start-level="80">mvn:io.paddock/paddock-client/${project.version}</bundle>
    <capability>osgi.service;objectClass=io.paddock.api.client.Clients</capability>
  </feature>

  <feature name="recipes" version="${project.version}" description="Locks, elections, configuration and discovery for bundles and the shell">
    <feature version="${project.version}">client</feature>
    <bundle start-level="85">mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle start-level="85">mvn:io.paddock/paddock-recipes/${project.version}</bundle>
  </feature>

  <feature name="admin" version="${project.version}" description="The HTTP port for ZooKeeper's commands, metrics and health checks">
    <feature version="${project.version}">paddock-server</feature>
    <bundle start-level="85">mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle start-level="85">mvn:io.paddock/paddock-admin/${project.version}</bundle>
  </feature>

  <feature name="console" version="${project.version}" description="A read-only web page on the admin port">
    <feature version="${project.version}">admin</feature>
    <bundle start-level="85">mvn:com.fasterxml.jackson.jr/jackson-jr-objects/${jackson.version}</bundle>
    <bundle start-level="85">mvn:io.paddock/paddock-console/${project.version}</bundle>
  </feature>

  <feature name="shell" version="${project.version}" description="The Gogo shell that paddock shell attaches to">
    <feature version="${project.version}">client</feature>
    <bundle start-level="85">mvn:info.picocli/picocli/${picocli.version}</bundle>
    <bundle start-level="85">mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle start-level="85">mvn:org.apache.felix/org.apache.felix.gogo.runtime/${gogo.runtime.version}</bundle>
    <bundle start-level="85">mvn:org.apache.felix/org.apache.felix.gogo.command/${gogo.command.version}</bundle>
    <bundle start-level="85">mvn:io.paddock/paddock-shell/${project.version}</bundle>
  </feature>

  <feature name="migration" version="${project.version}" description="Imports ZooKeeper's data and exports to it; installed where there is any">
    <feature version="${project.version}">paddock-server</feature>
    <bundle start-level="65">mvn:io.paddock/paddock-migration/${project.version}</bundle>
  </feature>

  <feature name="tools" version="${project.version}" description="What check, backup and restore run; the launcher installs it for them">
    <feature version="${project.version}">paddock-server</feature>
    <feature version="${project.version}">migration</feature>
    <bundle start-level="80">mvn:io.paddock/paddock-tools/${project.version}</bundle>
  </feature>

  <feature name="drop-ins" version="${project.version}" description="Installs the bundles, features files and .cfg files in deployDir"/>
</features>
