package dev.tripcount.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.source.SourceTree;
import dev.tripcount.source.lines.AnnotatedRun;
import dev.tripcount.storage.StoredJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.FileSystemResource;
import org.springframework.util.MultiValueMap;
import org.springframework.web.client.RestClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "open",
        customSynopsis = "java -jar tripcount.jar open [OPTION]... FILE...",
        description =
                "Shows profiles in the browser until Ctrl-C, on a server that only this machine can reach, and that keeps nothing.")
final class OpenCommand implements Callable<Integer> {

    private static final String PROJECT = "/projects/local";

    @Option(names = "--no-browser", description = "Only print the address.")
    boolean noBrowser;

    @Option(names = "--json", description = "Print the address as JSON.")
    boolean json;

    @Parameters(hidden = true, arity = "1..*", paramLabel = "FILE")
    List<Path> files = new ArrayList<>();

    private final Class<?> server;

    OpenCommand(Class<?> server) {
        this.server = server;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        SourceTree checkout =
                Git.around(Path.of("").toAbsolutePath()).map(GitTree::working).orElse(null);
        // Before the server, so that a bad file is refused at once.
        List<List<String>> named = new ArrayList<>();
        for (Path file : files) {
            named.add(pathsNamedBy(file, checkout));
        }
        Terminal.say("Starting a server...");
        String url = start();
        String page = url + PROJECT;
        for (int i = 0; i < files.size(); i++) {
            String run = "/runs/"
                    + post(
                                    url + "/api/v1" + PROJECT + "/runs",
                                    MultiValueMap.fromSingleValue(Map.of("file", new FileSystemResource(files.get(i)))))
                            .path("id")
                            .asString();
            if (checkout != null && !named.get(i).isEmpty()) {
                post(url + "/api/v1" + run + "/sources", zip(checkout, named.get(i)));
            }
            page = files.size() == 1 ? url + run : page;
        }
        Terminal.print(json ? StoredJson.write(Map.of("url", page)) : page);
        Terminal.say("Press Ctrl-C to stop.");
        if (!noBrowser) {
            browse(page);
        }
        new CountDownLatch(1).await();
        return 0;
    }

    private static List<String> pathsNamedBy(Path file, @Nullable SourceTree checkout) throws IOException {
        LocalRuns runs = new LocalRuns();
        AnnotatedRun run = runs.annotated(
                runs.read(List.of(file), checkout, null).metrics().get(0));
        return run.lines().files().keySet().stream()
                .map(run::path)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** It takes no setting from the environment or a file, where those of a real server and its database may be. */
    private String start() throws IOException {
        Path data = Files.createTempDirectory("tripcount");
        SpringApplication.getShutdownHandlers().add(() -> FileUtils.deleteQuietly(data.toFile()));
        SpringApplication application = new SpringApplication(server);
        application.setEnvironment(new StandardEnvironment() {
            @Override
            protected void customizePropertySources(MutablePropertySources none) {}
        });
        return "http://127.0.0.1:"
                + application
                        .run(
                                "--spring.config.location=classpath:/application.properties",
                                "--server.port=0",
                                "--tripcount.data-dir=" + data,
                                "--logging.level.dev.tripcount=warn")
                        .getEnvironment()
                        .getProperty("local.server.port");
    }

    private static JsonNode post(String url, Object body) {
        return RestClient.create().post().uri(url).body(body).exchangeForRequiredValue((request, answer) -> {
            JsonNode tree = StoredJson.MAPPER.readTree(answer.getBody());
            if (answer.getStatusCode().isError()) {
                throw new Refusal(tree.path("detail").asString());
            }
            return tree;
        });
    }

    private static byte[] zip(SourceTree sources, List<String> paths) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String path : paths) {
                zip.putNextEntry(new ZipEntry(path));
                zip.write(sources.text(path).getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    /** The server is headless, so AWT's Desktop cannot do this. */
    private static void browse(String page) {
        String system = System.getProperty("os.name");
        try {
            new ProcessBuilder(
                            system.startsWith("Windows") ? "explorer" : system.startsWith("Mac") ? "open" : "xdg-open",
                            page)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException none) {
            Terminal.say("No browser was found, so open that address yourself.");
        }
    }
}
