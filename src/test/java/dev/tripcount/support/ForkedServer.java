package dev.tripcount.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.TripcountApplication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The application in a JVM of its own, which can be given a heap size, or killed. */
public final class ForkedServer implements AutoCloseable {
    public static final List<String> QUICK_START = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Dtripcount.warm-up=false",
            "-Xms512m",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
            "-Dspringdoc.api-docs.enabled=false");

    private static final List<String> THIS_BUILD =
            List.of("-cp", System.getProperty("java.class.path"), TripcountApplication.class.getName());
    private static final Pattern GREETING = Pattern.compile("Tripcount is at (http://\\S+)/");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Process process;
    private final Path log;
    private final Api api;

    public ForkedServer(Path data, List<String> jvmOptions, String... settings)
            throws IOException, InterruptedException {
        this(THIS_BUILD, data, jvmOptions, settings);
    }

    /** @param program what follows the JVM's options, such as -jar and another release's jar */
    public ForkedServer(List<String> program, Path data, List<String> jvmOptions, String... settings)
            throws IOException, InterruptedException {
        log = Fixtures.folder().resolve("server.log");
        process = command(program, data, jvmOptions, settings)
                .redirectOutput(log.toFile())
                .start();
        api = new Api(awaitUrl());
    }

    /** Starts a server, and kills it as soon as it logs a text. */
    public static void killAt(String text, Path data) throws IOException {
        Process process = command(THIS_BUILD, data, QUICK_START).start();
        try {
            assertThat(process.inputReader(UTF_8)
                            .lines()
                            .filter(line -> line.contains(text)
                                    || GREETING.matcher(line).find())
                            .findFirst()
                            .orElse(""))
                    .contains(text);
        } finally {
            process.destroyForcibly().onExit().join();
        }
    }

    private static ProcessBuilder command(
            List<String> program, Path data, List<String> jvmOptions, String... settings) {
        List<String> command = new ArrayList<>(List.of(Programs.java()));
        command.addAll(jvmOptions);
        command.addAll(program);
        command.addAll(List.of("--server.port=0", "--tripcount.data-dir=" + data));
        Stream.of(settings).forEach(setting -> command.add("--" + setting));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    private String awaitUrl() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (process.isAlive() && Instant.now().isBefore(deadline)) {
            Matcher greeting = GREETING.matcher(log());
            if (greeting.find()) {
                return greeting.group(1);
            }
            Thread.sleep(50);
        }
        kill();
        throw new IllegalStateException("The server did not start:\n" + log());
    }

    public Api api() {
        return api;
    }

    public String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    public long pid() {
        return process.pid();
    }

    /** SIGKILL. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
