package dev.tripcount.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Sha256;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Profiles a command in the workshop, and keeps each commit's profiles. Only tripcount.sh knows how a command is profiled. */
final class Recorder {

    /**
     * @param files empty if the command failed
     * @param failure how it failed, without a full stop
     */
    record Recording(List<Path> files, String failure) {}

    private static final List<String> TOOLS =
            List.of("tripcount.sh", "tripcount-agent.jar", "tripcount.py", "tripcount-go.sh", "tripcount.cjs");
    private static final List<String> CHOOSES_A_TOOLCHAIN = List.of("PATH", "JAVA_HOME", "VIRTUAL_ENV", "PYTHONPATH");
    private static final Duration KEPT = Duration.ofDays(30);

    private final Workshop workshop;
    private final Workload workload;
    private final List<String> command;
    private final Path folder;
    private final Path tools;
    private final Path kept;

    Recorder(Workshop workshop, Workload workload, List<String> command) throws IOException {
        this.workshop = workshop;
        this.workload = workload;
        this.command = command;
        this.folder = inClone(Path.of(""));
        this.tools = Files.createDirectories(workshop.home().resolve("tools"));
        List<Object> decisive = new ArrayList<>(
                List.of(folder, command, workload.agent, workload.copied, String.valueOf(workload.file)));
        CHOOSES_A_TOOLCHAIN.forEach(name -> decisive.add(String.valueOf(System.getenv(name))));
        for (String tool : TOOLS) {
            try (InputStream in = requireNonNull(Recorder.class.getResourceAsStream("/static/" + tool), tool)) {
                byte[] content = in.readAllBytes();
                Files.write(tools.resolve(tool), content);
                decisive.add(Arrays.hashCode(content));
            }
        }
        Path profiles = Files.createDirectories(workshop.home().resolve("profiles"));
        forgetOld(profiles);
        this.kept = Files.createDirectories(
                profiles.resolve(Sha256.of(decisive.toArray()).substring(0, 16)));
    }

    private static void forgetOld(Path profiles) throws IOException {
        for (Path ofCommand : list(profiles)) {
            for (Path ofCommit : Files.isDirectory(ofCommand) ? list(ofCommand) : List.<Path>of()) {
                if (Files.getLastModifiedTime(ofCommit).toInstant().plus(KEPT).isBefore(Instant.now())) {
                    Workshop.delete(ofCommit);
                }
            }
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    /** Where a path of the user's checkout is in the clone. Any other stays as it is. */
    private Path inClone(Path path) {
        Path whole = path.toAbsolutePath().normalize();
        return whole.startsWith(workshop.original())
                ? workshop.git().root().resolve(workshop.original().relativize(whole))
                : whole;
    }

    Path script() {
        return tools.resolve("tripcount.sh");
    }

    boolean has(String commit) {
        return !workload.fresh && Files.isDirectory(kept.resolve(commit));
    }

    boolean isBroken(String commit) {
        return !workload.fresh && Files.exists(kept.resolve(commit + ".broken"));
    }

    void markBroken(String commit) throws IOException {
        Files.writeString(kept.resolve(commit + ".broken"), "");
    }

    Path log(String name) {
        return kept.resolve(name + ".log");
    }

    Recording ofCommit(String commit, String title) throws IOException, InterruptedException {
        if (has(commit)) {
            Terminal.say(title + " was profiled before.");
            return new Recording(list(kept.resolve(commit)), "");
        }
        workshop.checkOut(commit);
        return record(commit, title);
    }

    /** Profiles what the workshop holds. The files get their name at once, so that an interrupted recording is never used. */
    Recording record(String name, String title) throws IOException, InterruptedException {
        Path out = workshop.home().resolve("recording");
        Workshop.delete(out);
        Files.createDirectories(out);
        Files.createDirectories(folder);
        Path written = workload.file == null ? null : inClone(workload.file);
        if (written != null && written.startsWith(workshop.git().root())) {
            Files.deleteIfExists(written);
        }
        FileTime before = written != null && Files.exists(written) ? Files.getLastModifiedTime(written) : null;
        Process process = Programs.start(
                builder(out).redirectErrorStream(true).redirectOutput(log(name).toFile()));
        process.getOutputStream().close();
        int status = Terminal.await("Profiling " + title, process);
        if (status != 0) {
            return new Recording(List.of(), failure(status, log(name)));
        }
        if (written != null) {
            if (!Files.isRegularFile(written)
                    || Files.getLastModifiedTime(written).equals(before)) {
                return new Recording(
                        List.of(), "the command did not write " + Words.quoted(String.valueOf(workload.file)));
            }
            Files.copy(written, out.resolve(written.getFileName()));
        }
        Workshop.delete(kept.resolve(name));
        return new Recording(list(Files.move(out, kept.resolve(name), StandardCopyOption.ATOMIC_MOVE)), "");
    }

    private static String failure(int status, Path log) throws IOException {
        String last = new String(Files.readAllBytes(log), UTF_8).lines().reduce("", (earlier, later) -> later);
        return last.startsWith("tripcount: ") && !last.contains(" failed, so ")
                ? last.substring("tripcount: ".length())
                : "the command ended with status " + status + ", and its output is in " + log;
    }

    private ProcessBuilder builder(Path out) {
        List<String> words = new ArrayList<>();
        if (workload.file == null) {
            words.addAll(List.of(
                    "sh",
                    script().toString(),
                    "--collectors",
                    tools.toString(),
                    "--record",
                    out.toString(),
                    "--agent",
                    workload.agent,
                    "--"));
        }
        words.add(program());
        command.stream().skip(1).map(this::relocated).forEach(words::add);
        ProcessBuilder builder = Programs.in(folder, words);
        Map<String, String> environment = builder.environment();
        environment.remove("TRIPCOUNT_TOKEN");
        // An editable install would import the user's own files, whichever commit is meant.
        environment.put(
                "PYTHONPATH",
                Stream.concat(
                                Stream.of(environment
                                                .getOrDefault("PYTHONPATH", "")
                                                .split(File.pathSeparator))
                                        .filter(path -> !path.isEmpty())
                                        .map(this::relocated),
                                EditableInstalls.in(workshop.original(), command.get(0))
                                        .map(path -> inClone(path).toString()))
                        .collect(Collectors.joining(File.pathSeparator)));
        environment.remove("PYTHONPATH", "");
        return builder;
    }

    /** A virtual environment is not in the clone, and cannot be moved. */
    private String program() {
        Path given = Path.of(command.get(0));
        return EditableInstalls.environmentOf(given).isPresent()
                ? given.toAbsolutePath().toString()
                : given.getParent() == null ? command.get(0) : inClone(given).toString();
    }

    private String relocated(String word) {
        return word.replaceAll(
                Pattern.quote(workshop.original().toString()) + "(?=$|[/\\\\:;,\"' ])",
                Matcher.quoteReplacement(workshop.git().root().toString()));
    }
}
