package io.paddock.tls.service;

import io.paddock.api.monitor.Metric;
import io.paddock.api.monitor.MetricSource;
import io.paddock.internal.security.Tls;
import io.paddock.tls.TlsSettings;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLEngine;

/** One set of keys, as the service that ports use and as readings. */
final class KeysInForce implements Tls, MetricSource {
    private final Executor handshakes;
    private volatile Renewal renewal;

    KeysInForce(TlsSettings settings, Executor handshakes) {
        this.handshakes = handshakes;
        renewal = new Renewal(settings);
    }

    void configure(TlsSettings settings) {
        if (!settings.equals(renewal.settings())) {
            renewal = new Renewal(settings);
        }
    }

    void poll() {
        renewal.poll();
    }

    @Override
    public SSLEngine accept(InetSocketAddress caller) {
        return renewal.inForce().accept(caller);
    }

    @Override
    public SSLEngine dial(String host, int port) {
        return renewal.inForce().dial(host, port);
    }

    @Override
    public boolean vouchesFor(List<X509Certificate> chain) {
        return renewal.inForce().vouchesFor(chain);
    }

    @Override
    public Executor handshakes() {
        return handshakes;
    }

    @Override
    public List<Metric> metrics() {
        Renewal current = renewal;
        var metrics = new ArrayList<Metric>();
        current.inForce()
                .firstToExpire()
                .forEach((store, certificate) -> metrics.add(new Metric.Gauge(
                        "certificate_expiry_timestamp_seconds",
                        "When the first certificate of a key store or trust store expires.",
                        (double) certificate.getNotAfter().toInstant().getEpochSecond(),
                        Map.of("store", store))));
        metrics.add(new Metric.Counter(
                "certificate_renewals_refused_total",
                "Changes to TLS files that could not be used.",
                current.refusals(),
                Map.of("keys", current.settings().prefix() + "*")));
        return metrics;
    }
}
