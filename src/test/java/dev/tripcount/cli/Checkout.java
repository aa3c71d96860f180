package dev.tripcount.cli;

import dev.tripcount.TripcountApplication;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.awaitility.Awaitility;

/** A user's repository, and the jar's commands run in it. */
final class Checkout {

    /** Each line of work.c costs as many thousands as it says, and each run is noted outside the checkout. */
    static final List<String> PROFILED = List.of("--file", "out.prof", "--", "sh", "profile.sh");

    record Output(int exit, String out, String err) {}

    final Path home = Fixtures.folder();
    final Path root = home.resolve("a repo");

    Checkout() {
        write(".gitignore", "out.prof\nnode_modules\n.venv\n");
        write("profile.sh", """
                echo run >>"$HOME/runs"
                ! grep -q broken work.c || exit 3
                if grep -q hang work.c && [ ! -e "$HOME/hung" ]; then echo $$ >"$HOME/hung"; exec sleep 600; fi
                { printf 'events: Ir\\nfl=work.c\\nfn=work\\n'; cat work.c more.c 2>/dev/null | awk '{ print NR, ($2 + 1) "000" }'; } >out.prof
                """);
        git("init", "-q", "-b", "main");
    }

    void write(String path, String text) {
        Uncheck.run(() -> {
            Files.createDirectories(root.resolve(path).getParent());
            Files.writeString(root.resolve(path), text);
        });
    }

    String git(String... arguments) {
        return Programs.run(
                        root,
                        Stream.concat(
                                        Stream.of(
                                                "git",
                                                "-c",
                                                "user.name=A",
                                                "-c",
                                                "user.email=a@example.com",
                                                "-c",
                                                "commit.gpgsign=false"),
                                        Stream.of(arguments))
                                .toArray(String[]::new))
                .succeeded()
                .strip();
    }

    String commit(String subject, String work) {
        write("work.c", work);
        git("add", "-A");
        git("commit", "-q", "--allow-empty", "-m", subject);
        return git("rev-parse", "HEAD");
    }

    int runs() {
        return Uncheck.get(() -> Files.readAllLines(home.resolve("runs"))).size();
    }

    /** Every file, git's own too, with its content and its time. */
    Map<Path, String> state() {
        Map<Path, String> files = new TreeMap<>();
        Uncheck.run(() -> {
            try (Stream<Path> all = Files.walk(root)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    files.put(file, Arrays.hashCode(Files.readAllBytes(file)) + " " + Files.getLastModifiedTime(file));
                }
            }
        });
        return files;
    }

    Process start(Path folder, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Programs.java(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + home,
                "-cp",
                System.getProperty("java.class.path"),
                TripcountApplication.class.getName()));
        Stream.of(arguments)
                .flatMap(it -> it instanceof List<?> list ? list.stream() : Stream.of(it))
                .forEach(it -> command.add(it.toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(home.resolve("out").toFile())
                .redirectError(home.resolve("err").toFile());
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "XDG_CACHE_HOME",
                        home.resolve("cache").toString(),
                        "GIT_CEILING_DIRECTORIES",
                        home.getParent().toString(),
                        // Of a real server, which no command may touch.
                        "SPRING_DATASOURCE_URL",
                        "jdbc:h2:file:" + home.resolve("real")));
        return Uncheck.get(builder::start);
    }

    Output runIn(Path folder, Object... arguments) {
        return new Output(start(folder, arguments).onExit().join().exitValue(), read("out"), read("err"));
    }

    Output run(Object... arguments) {
        return runIn(root, arguments);
    }

    String read(String name) {
        return Files.exists(home.resolve(name)) ? Uncheck.get(() -> Files.readString(home.resolve(name))) : "";
    }

    /** Stops a command while it profiles a commit that hangs, and waits until that build has ended too. */
    void interrupt(Object... arguments) {
        Process process = start(root, arguments);
        long build = Long.parseLong(Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> read("hung"), pid -> pid.endsWith("\n"))
                .strip());
        process.destroy();
        process.onExit().join();
        Awaitility.await()
                .until(() -> ProcessHandle.of(build)
                        .flatMap(it -> it.info().command())
                        .isEmpty());
    }
}
