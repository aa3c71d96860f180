package dev.tripcount.support;

import dev.tripcount.TripcountApplication;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The real application, in this JVM, on a free port and its own data folder. */
public final class TestServer implements AutoCloseable {
    public static final String PASSWORD = "correct horse";

    private static TestServer shared;
    private static TestServer withSignIn;

    private final ConfigurableApplicationContext context;

    public TestServer(Path data, String... settings) {
        Stream<String> usual = Stream.of(
                "server.port=0",
                "tripcount.warm-up=false",
                "tripcount.data-dir=" + data,
                "logging.level.dev.tripcount=warn",
                Listener.ALLOWED);
        context = SpringApplication.run(
                TripcountApplication.class,
                Stream.concat(usual, Stream.of(settings)).map(it -> "--" + it).toArray(String[]::new));
    }

    /** One server for all the tests that keep to projects of their own. */
    public static synchronized TestServer shared() {
        if (shared == null) {
            shared = Boolean.getBoolean("tripcount.test.postgresql")
                    ? new TestServer(Fixtures.folder(), Postgres.freshSchema())
                    : new TestServer(Fixtures.folder());
        }
        return shared;
    }

    /** The same for tests of who may do what. Its administrator is admin, and it is under a path. */
    public static synchronized TestServer withSignIn() {
        if (withSignIn == null) {
            withSignIn = new TestServer(
                    Fixtures.folder(), "tripcount.admin-password=" + PASSWORD, "server.servlet.context-path=/tc");
        }
        return withSignIn;
    }

    public Api api() {
        return new Api("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port")
                + context.getEnvironment().getProperty("server.servlet.context-path", ""));
    }

    public ConfigurableApplicationContext context() {
        return context;
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        context.close();
    }
}
