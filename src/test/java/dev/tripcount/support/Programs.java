package dev.tripcount.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Other programs that tests run. */
public final class Programs {
    public record Result(int exit, String output) {
        public String succeeded() {
            assertThat(exit).as(output).isZero();
            return output;
        }
    }

    private Programs() {}

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** The first of these programs that is on the PATH. */
    public static Optional<String> find(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst();
    }

    /** The same, but without one the test is skipped; under CI, where nothing may be skipped, it fails. */
    public static String need(String... names) {
        return find(names).orElseThrow(() -> missing(names[0] + " is not on the PATH"));
    }

    public static int freePort() {
        return Uncheck.get(() -> {
            try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
                return free.getLocalPort();
            }
        });
    }

    public static void signal(String signal, long pid) {
        run(Path.of("."), "sh", "-c", "kill -" + signal + " " + pid).succeeded();
    }

    public static RuntimeException missing(String reason) {
        if ("true".equals(System.getenv("CI"))) {
            return new IllegalStateException(reason + ", and CI must run the tests that need it.");
        }
        System.err.println("Skipping tests: " + reason + ".");
        return new org.opentest4j.TestAbortedException(reason);
    }

    public static Result run(Path folder, String... command) {
        return run(new ProcessBuilder(command).directory(folder.toFile()));
    }

    public static Result run(ProcessBuilder command) {
        return Uncheck.get(() -> {
            Process process = command.redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(process.onExit().join().exitValue(), output);
        });
    }
}
