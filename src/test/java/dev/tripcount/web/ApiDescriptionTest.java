package dev.tripcount.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.collector.Collector;
import dev.tripcount.profile.text.Words;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ApiDescriptionTest {

    private static final Path RELEASES = Path.of("src/test/resources/releases");

    private final Api api = TestServer.shared().api();
    private final JsonNode description = api.page("/api/openapi").expect(200).json();

    /** Each release's interface.txt lists what it offered. Add one for each release; never take a line out. */
    @Test
    void whatEveryReleaseOfferedIsStillThere() throws IOException {
        Set<String> offered = new TreeSet<>();
        description
                .get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) -> {
                    offered.add(method + " " + path + " "
                            + operation.get("operationId").asString());
                    operation
                            .path("parameters")
                            .valueStream()
                            .filter(parameter -> parameter.get("in").asString().equals("query"))
                            .forEach(parameter -> offered.add(method + " " + path + "?"
                                    + parameter.get("name").asString()));
                }));
        description
                .at("/components/schemas")
                .forEachEntry((name, schema) ->
                        schema.path("properties").propertyNames().forEach(field -> offered.add(name + "." + field)));
        Stream.of(Collector.class.getMethods())
                .filter(method -> method.getDeclaringClass() == Collector.class)
                .forEach(method -> offered.add(method.toString().replace(" synchronized", "")));
        Files.write(Path.of("target", "interface.txt"), offered);

        assertThat(RELEASES.toFile().listFiles())
                .isNotEmpty()
                .allSatisfy(release -> assertThat(offered)
                        .containsAll(Files.readAllLines(release.toPath().resolve("interface.txt")).stream()
                                .map(ApiDescriptionTest::afterUpgradeSteps)
                                .toList()));
    }

    /** What the changelog tells users to rename. */
    private static String afterUpgradeSteps(String released) {
        return released.replaceFirst("^Hurdles\\.", "RiseThresholds.");
    }

    @Test
    void answersAreAsDescribed() {
        Team team = new Team(api);
        String base = team.commit("main", Team.program());
        String head = team.commit("main", Team.program("f1", 20_000));
        api.json("PUT", "/runs/" + base + "/pin", Map.of()).expect(204);
        api.json("POST", "/runs/" + head + "/acceptances", Map.of("reason", "wanted"))
                .expect(201);
        api.json("POST", "/projects/" + team.project + "/mutes", Map.of("pattern", "x", "reason", "noisy"))
                .expect(201);
        api.json("POST", "/projects/" + team.project + "/tokens", Map.of("name", "ci", "scope", "read"))
                .expect(201);
        List<String> runs = List.of(
                head,
                api.upload(team.project, Fixtures.bytes("native/ast-unparse.json.gz"), "workload", "ast"),
                api.upload(team.project, Fixtures.bytes("pprof/json-cpu.pb.gz")));

        Set<String> answered = new HashSet<>();
        description
                .get("paths")
                .forEachEntry((path, methods) -> methods.at("/get/responses/200/content")
                        .valueStream()
                        .forEach(content -> runs.forEach(run -> {
                            Api.Answer answer = api.page(
                                    path.replace("{project}", team.project)
                                            .replace("{id}", run)
                                            .replace("{commit}", "c2")
                                            .replace("{webhook}", "none"),
                                    "base",
                                    base,
                                    "head",
                                    head);
                            if (answer.status() == 200) {
                                assertThat(faults(answer.json(), content.get("schema"), path))
                                        .isEmpty();
                                answered.add(path);
                            }
                        })));

        assertThat(answered).hasSizeGreaterThan(20).anyMatch(path -> path.endsWith("{commit}"));
    }

    private List<String> faults(JsonNode value, JsonNode schema, String place) {
        if (schema.has("$ref")) {
            return faults(value, description.at(schema.get("$ref").asString().substring(1)), place);
        }
        if (schema.has("anyOf")) {
            return faults(value, schema.get("anyOf").get(value.isNull() ? 1 : 0), place);
        }
        String type = value.isIntegralNumber() ? "(integer|number)" : Words.id(value.getNodeType());
        if (!schema.path("type").toString().matches(".*" + type + ".*")
                || (schema.has("enum") && schema.get("enum").valueStream().noneMatch(value::equals))) {
            return List.of(place + " is " + Words.shortened(value.toString(), 60) + ", not " + schema);
        }
        if (value.isArray()) {
            return value.valueStream()
                    .flatMap(item -> faults(item, schema.get("items"), place + "[]").stream())
                    .distinct()
                    .toList();
        }
        return value.propertyStream()
                .flatMap(field -> faults(
                        field.getValue(),
                        schema.has("properties")
                                ? schema.get("properties").path(field.getKey())
                                : schema.path("additionalProperties"),
                        place + " " + field.getKey())
                        .stream())
                .toList();
    }
}
