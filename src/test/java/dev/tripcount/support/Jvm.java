package dev.tripcount.support;

import dev.tripcount.benchmark.Workloads;
import dev.tripcount.profile.Profile;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A JDK with which tests compile programs, and run them under an agent. */
public record Jvm(Path home) {
    public static final Path AGENT =
            Path.of("target/classes/static/tripcount-agent.jar").toAbsolutePath();
    public static final Jvm OWN = new Jvm(Path.of(System.getProperty("java.home")));

    /** For a short program whose test is not about the JIT. */
    public static final String QUICK_JIT = "-XX:TieredStopAtLevel=1";

    /** The libraries that {@code Workloads} drives, each by a class of its own, and their packages as the agents spell them. */
    private static final List<String> LIBRARIES =
            List.of("org.h2.Driver", "com.google.gson.Gson", "org.apache.commons.compress.utils.IOUtils");

    public static final String LIBRARY_PACKAGES = "org.h2.*:com.google.gson.*:org.apache.commons.compress.*";

    public static Jvm jdk25() {
        String home = System.getenv("JDK25_HOME");
        if (Runtime.version().feature() < 25 && home == null) {
            throw Programs.missing("JDK25_HOME does not name a JDK 25");
        }
        return home == null ? OWN : new Jvm(Path.of(home));
    }

    public static String jarOf(String className) {
        try {
            return Path.of(Class.forName(className, false, Jvm.class.getClassLoader())
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (ClassNotFoundException | URISyntaxException missing) {
            throw new IllegalStateException(missing);
        }
    }

    public static List<String> libraryJars() {
        return LIBRARIES.stream().map(Jvm::jarOf).toList();
    }

    public static String agent(String options) {
        return "-javaagent:" + AGENT + "=" + options;
    }

    /** What the agent's file says of the project's own bytecodes. */
    public static Profile ownCounts(Path file) throws IOException {
        return Fixtures.read(Api.JSON
                .readTree(Files.readAllBytes(file))
                .asObject()
                .without("work")
                .toString());
    }

    public static String jacoco(Path out) {
        return "-javaagent:" + jarOf("org.jacoco.agent.rt.RT") + "=destfile=" + out + ",includes=" + LIBRARY_PACKAGES;
    }

    /** Compiles the class app.NAME into a new folder, under classes. */
    public Path compile(String name, String source, int release) throws IOException {
        Path folder = Fixtures.folder();
        Files.writeString(folder.resolve(name + ".java"), source);
        Files.writeString(folder.resolve("module-info.java"), "module app {}");
        List<String> command = new ArrayList<>(List.of(
                home.resolve("bin/javac").toString(),
                "-J" + QUICK_JIT,
                "--release",
                "" + release,
                "-d",
                "classes",
                name + ".java"));
        command.addAll(release > 8 ? List.of("module-info.java") : List.of());
        Programs.run(folder, command.toArray(String[]::new)).succeeded();
        return folder;
    }

    public ProcessBuilder java(Path folder, String... arguments) {
        return new ProcessBuilder(Stream.concat(
                                Stream.of(home.resolve("bin/java").toString()),
                                Stream.of(arguments).filter(it -> !it.isEmpty()))
                        .toArray(String[]::new))
                .directory(folder.toFile());
    }

    /** Runs {@code Workloads} with nothing of Tripcount on its class path. An empty agent is none. */
    public String workloads(String agent, String... arguments) {
        String classPath = Stream.concat(
                        libraryJars().stream(),
                        Stream.of(
                                        Workloads.class.getName(),
                                        "org.apache.commons.io.IOUtils",
                                        "org.apache.commons.lang3.StringUtils")
                                .map(Jvm::jarOf))
                .collect(Collectors.joining(File.pathSeparator));
        ProcessBuilder command = java(Fixtures.folder(), agent, "-cp", classPath, Workloads.class.getName());
        command.command().addAll(List.of(arguments));
        return Programs.run(command).succeeded();
    }
}
