package dev.tripcount.notify.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Sends a request to an allowed host, within a deadline, and follows no redirect. */
@Component
public class Outbound {
    /** @param mostBytes how much of the response body to read */
    public record Request(
            HttpMethod method,
            URI url,
            Map<String, String> headers,
            @Nullable String json,
            int mostBytes) {
        /** Omits the URL and the headers, which may contain secrets. */
        @Override
        public String toString() {
            return method + " to " + url.getHost();
        }
    }

    private static final Duration DEADLINE = Duration.ofSeconds(20);
    private static final Timeout CONNECT = Timeout.ofSeconds(10);
    /** A host that hangs costs a thread the whole deadline, so its other messages wait too. */
    private static final Duration PAUSE_AFTER_HANG = Duration.ofSeconds(30);

    private static final int CONNECTIONS = 32;

    /** Lazy, since loading the trusted certificates is slow and many servers never send anything. */
    private final SingletonSupplier<CloseableHttpClient> client;

    Outbound(AllowedHosts hosts) {
        this.client = SingletonSupplier.of(() -> HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(hosts)
                        .setMaxConnTotal(CONNECTIONS)
                        .setMaxConnPerRoute(CONNECTIONS)
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(CONNECT)
                                .setSocketTimeout(Timeout.of(DEADLINE))
                                .build())
                        .build())
                // Connections are not reused, so that each request's host is resolved and checked again.
                .setConnectionReuseStrategy((request, response, context) -> false)
                .setUserAgent("Tripcount")
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableContentCompression()
                .build());
    }

    public Answer send(Request request) throws SendFailure {
        HttpUriRequestBase http = new HttpUriRequestBase(request.method().name(), request.url());
        request.headers().forEach(http::setHeader);
        if (request.json() != null) {
            http.setEntity(new ByteArrayEntity(request.json().getBytes(UTF_8), ContentType.create("application/json")));
        }
        // Enforce an overall deadline, since the socket timeout restarts with each byte.
        CompletableFuture.delayedExecutor(DEADLINE.toSeconds(), TimeUnit.SECONDS)
                .execute(http::cancel);
        try {
            ClassicHttpResponse response = client.obtain().executeOpen(null, http, null);
            HttpHeaders headers = new HttpHeaders();
            for (Header header : response.getHeaders()) {
                headers.add(header.getName(), header.getValue());
            }
            byte[] body = response.getEntity() == null
                    ? new byte[0]
                    : response.getEntity().getContent().readNBytes(request.mostBytes());
            return new Answer(response.getCode(), headers, new String(body, UTF_8));
        } catch (IOException failure) {
            throw explained(failure, request.url().getHost(), http.isCancelled());
        } finally {
            // This drops the connection. Closing the response would first read all the rest of it.
            http.cancel();
        }
    }

    private static SendFailure explained(IOException failure, String host, boolean cancelled) {
        if (failure instanceof AllowedHosts.Refused) {
            return SendFailure.permanent(String.valueOf(failure.getMessage()));
        }
        if (cancelled || failure instanceof InterruptedIOException) {
            return SendFailure.temporary(host + " did not answer in time.", PAUSE_AFTER_HANG);
        }
        String cause;
        if (failure instanceof UnknownHostException) {
            cause = "The name " + host + " does not resolve.";
        } else if (failure instanceof SSLException) {
            cause = "TLS failed with " + host + ". Check that Java trusts its certificate, and that it speaks HTTPS.";
        } else {
            cause = "The connection to " + host + " was refused, or broke.";
        }
        return SendFailure.temporary(cause, Duration.ZERO);
    }
}
