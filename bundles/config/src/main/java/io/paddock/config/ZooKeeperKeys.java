package io.paddock.config;

import java.util.List;
import java.util.stream.Stream;

/** ZooKeeper's keys, by what it means that no installed bundle declares one. A final dot marks a family. */
final class ZooKeeperKeys {
    /** They tune machinery that Paddock does not have, and no client can tell. */
    static final List<String> TUNING = words("""
            globalOutstandingLimit preAllocSize snapCount snapSizeLimitInKb txnLogSizeLimitInKb commitLogCount
            snapshotSizeFactor snapshot.trust.empty snapshot.compression.method fsync.warningthresholdms syncEnabled
            autopurge.purgeInterval autopurge.snapRetainCount electionAlg cnxTimeout electionPortBindRetry
            tcpKeepAlive clientTcpKeepAlive clientPortListenBacklog connectToLearnerMasterLimit
            quorumCnxnTimeoutMs quorum.cnxn.threads.size initLimit syncLimit traceFile flushDelay
            maxWriteQueuePollTime maxBatchSize maxResponseCacheSize maxGetChildrenResponseCacheSize
            requestThrottleLimit requestThrottleStallTime requestThrottleDropStale requestStaleLatencyCheck
            requestStaleConnectionCheck throttled_op_wait_time largeRequestMaxBytes largeRequestThreshold
            outstandingHandshake.limit watchManagerName watcherCleanThreadsNum watcherCleanThreshold
            watcherCleanIntervalInSeconds maxInProcessingDeadWatchers bitHashCacheSize digest.enabled
            serializeLastProcessedZxid.enabled closeSessionTxn.enabled intBufferStartingSizeBytes
            jute.maxbuffer.extrasize maxTimeToWaitForEpoch forceSnapshotSync fips-mode nodelay
            networkBufferSize jvm.pause.monitor jvm.pause.info-threshold.ms jvm.pause.warn-threshold.ms
            jvm.pause.sleep.time.ms datadir.autocreate db.autocreate root.logger log.dir log.file
            log.threshold jmx.log4j.disable multiAddress.reachabilityCheckEnabled
            multiAddress.reachabilityCheckTimeoutMs
            client.certReload sslQuorumReloadCertFiles ssl.sslProvider ssl.quorum.sslProvider
            ssl.handshakeDetectionTimeoutMillis ssl.quorum.handshakeDetectionTimeoutMillis
            nio. netty. commitProcessor. leader. learner. follower. observer. fastleader. pathStats.
            messageTracker. request_throttler. znode.container.
            """);

    /** They only shape something that another key turns on, and that key gets the warning. */
    static final List<String> DETAIL = words("""
            secureClientPortAddress allowSaslFailedClients enforce.auth.schemes quorum.auth.learner.saslLoginContext
            quorum.auth.server.saslLoginContext quorum.auth.kerberos.servicePrincipal jaasLoginRenew
            java.security.auth.login.config security.auth_to_local requireKerberosConfig
            sasl.serverconfig admin.serverAddress admin.serverPort admin.commandURL admin.idleTimeout
            admin.portUnification admin.forceHttps admin.needClientAuth admin.snapshot.enabled admin.restore.enabled
            admin.rateLimiterIntervalInMS metricsProvider.httpHost metricsProvider.httpPort
            metricsProvider.exportJvmInfo ssl. kerberos.
            """);

    /** They turn on something that clients or operators would miss. */
    static final List<String> BEHAVIOUR = words("""
            dataLogDir clientPort clientPortAddress secureClientPort tickTime minSessionTimeout maxSessionTimeout
            maxClientCnxns maxCnxns standaloneEnabled reconfigEnabled dynamicConfigFile peerType
            quorumListenOnAllIPs localSessionsEnabled localSessionsUpgradingEnabled extendedTypesEnabled
            emulate353TTLNodes skipACL 4lw.commands.whitelist admin.enableServer
            metricsProvider.className audit.enable forceSync leaderServes observerMasterPort oraclePath
            multiAddress.enabled DigestAuthenticationProvider.superDigest DigestAuthenticationProvider.digestAlg
            DigestAuthenticationProvider.enabled superUser X509AuthenticationProvider.superUser
            client.portUnification portUnification quorum.auth.enableSasl jute.maxbuffer readonlymode.enabled
            ssl.keyStore.location ssl.quorum.keyStore.location
            superUser. server. group. weight.
            """);

    /** Those of {@link #BEHAVIOUR} that are on unless they are set to false. */
    static final List<String> ON_BY_DEFAULT = words("forceSync leaderServes extendedTypesEnabled standaloneEnabled");

    /** When true they keep strangers out, so a server that ignored them would be open. */
    static final List<String> PROTECTION = words("""
            sessionRequireClientSASLAuth enforce.auth.enabled sslQuorum quorum.auth.learnerRequireSasl
            quorum.auth.serverRequireSasl
            """);

    /** The classes in {@code authProvider.N} that a shipped feature stands in for. */
    static final List<String> PROVIDERS = Stream.of("Digest", "IP", "SASL", "X509")
            .map(scheme -> "org.apache.zookeeper.server.auth." + scheme + "AuthenticationProvider")
            .toList();

    private ZooKeeperKeys() {}

    static boolean among(List<String> names, String key) {
        return names.stream().anyMatch(name -> Key.covers(name, key));
    }

    static Stream<String> all() {
        return Stream.of(BEHAVIOUR, PROTECTION, DETAIL, TUNING, List.of("serverCnxnFactory", "authProvider."))
                .flatMap(List::stream);
    }

    private static List<String> words(String text) {
        return List.of(text.strip().replace('\n', ' ').split(" ", -1));
    }
}
