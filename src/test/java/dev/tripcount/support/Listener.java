package dev.tripcount.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;

/** An HTTP server that notes each request, and answers as it is told. */
public final class Listener implements AutoCloseable {
    /** The setting that lets a server reach one. */
    public static final String ALLOWED = "tripcount.outbound.allowed-hosts=127.0.0.1";

    public record Request(String method, String path, String query, Headers headers, String body, Instant at) {
        public JsonNode json() {
            return Api.JSON.readTree(body);
        }
    }

    public record Reply(int status, Object json, Map<String, String> headers) {
        public Reply(int status, Object json) {
            this(status, json, Map.of());
        }

        public static Reply of(int status) {
            return new Reply(status, Map.of());
        }
    }

    public final List<Request> requests = new CopyOnWriteArrayList<>();
    public volatile Function<Request, Reply> answer = request -> Reply.of(200);

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    public Listener() {
        this("127.0.0.1");
    }

    public Listener(String loopback) {
        server = Uncheck.get(() -> HttpServer.create(new InetSocketAddress(loopback, 0), 0));
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    private void handle(HttpExchange exchange) throws IOException {
        Request request = new Request(
                exchange.getRequestMethod(),
                exchange.getRequestURI().getRawPath(),
                String.valueOf(exchange.getRequestURI().getRawQuery()),
                exchange.getRequestHeaders(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                Instant.now());
        requests.add(request);
        Reply reply = answer.apply(request);
        byte[] body =
                reply.json() instanceof String text ? text.getBytes(UTF_8) : Api.JSON.writeValueAsBytes(reply.json());
        reply.headers().forEach(exchange.getResponseHeaders()::add);
        exchange.sendResponseHeaders(reply.status(), body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    public String url() {
        return "http://" + server.getAddress().getHostString() + ":"
                + server.getAddress().getPort();
    }

    /** Waits for what the queues are to bring about. */
    public static void soon(ThrowingRunnable assertion) {
        Awaitility.await().atMost(Duration.ofSeconds(90)).untilAsserted(assertion);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
