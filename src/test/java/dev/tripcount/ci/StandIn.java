package dev.tripcount.ci;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What answers in Tripcount's place, such as a proxy: the same to every request, but for a page at /login. */
final class StandIn implements AutoCloseable {
    /** A shell that ran it would exit 0. */
    static final String SIGN_IN_PAGE = "exit 0 # Sign in to see /tripcount.sh\n";

    final List<String> authorizations = new CopyOnWriteArrayList<>();

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    StandIn(int status, String body, String... headers) throws IOException {
        server.createContext("/", exchange -> {
            authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            exchange.getRequestBody().readAllBytes();
            for (int i = 0; i < headers.length; i += 2) {
                exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
            }
            boolean login = exchange.getRequestURI().getPath().equals("/login");
            byte[] bytes = (login ? SIGN_IN_PAGE : body).getBytes(UTF_8);
            exchange.sendResponseHeaders(login ? 200 : status, bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
            exchange.close();
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
