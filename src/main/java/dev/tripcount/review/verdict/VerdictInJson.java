package dev.tripcount.review.verdict;

import static java.util.Objects.requireNonNull;

import dev.tripcount.explore.compare.RunDifference;
import dev.tripcount.review.Verdict;
import dev.tripcount.run.RunJson;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.web.Listing;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.JsonSchema;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.GlobalOpenApiCustomizer;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Adds the {@code verdict} to each run in an API response, since the run endpoints do not depend on verdicts. */
@ControllerAdvice
class VerdictInJson implements ResponseBodyAdvice<Object>, GlobalOpenApiCustomizer {
    private static final String FIELD = "verdict";

    private final Verdicts verdicts;
    private final RequestedRuns requested;
    private final HttpServletRequest request;
    private final JsonMapper json;

    VerdictInJson(Verdicts verdicts, RequestedRuns requested, HttpServletRequest request, JsonMapper json) {
        this.requested = requested;
        this.request = request;
        this.verdicts = verdicts;
        this.json = json;
    }

    @Override
    public boolean supports(MethodParameter returned, Class<? extends HttpMessageConverter<?>> converter) {
        return true;
    }

    @Override
    public @Nullable Object beforeBodyWrite(
            @Nullable Object body,
            MethodParameter returned,
            MediaType type,
            Class<? extends HttpMessageConverter<?>> converter,
            ServerHttpRequest answered,
            ServerHttpResponse response) {
        if (body instanceof RunJson) {
            return join(body, Stream::of);
        }
        if (body instanceof RunDifference) {
            return join(body, tree -> Stream.of(tree.get("base"), tree.get("head")));
        }
        if (body instanceof Listing<?> list && list.items().stream().anyMatch(RunJson.class::isInstance)) {
            return join(body, tree -> tree.get("items").valueStream());
        }
        return body;
    }

    private JsonNode join(Object body, Function<JsonNode, Stream<JsonNode>> findRuns) {
        JsonNode tree = json.valueToTree(body);
        List<JsonNode> runs = findRuns.apply(tree).toList();
        Set<List<String>> shown = runs.stream()
                .map(run -> List.of(run.get("id").asString(), run.get("series").asString()))
                .collect(Collectors.toSet());
        boolean oneMetric = requested.metric() != null || StringUtils.hasText(request.getParameter("series"));
        Map<String, Verdict> known = verdicts.of(
                runs.stream().map(run -> run.get("id").asString()).toList(),
                (upload, series) -> !oneMetric || shown.contains(List.of(upload, series)));
        for (JsonNode run : runs) {
            Verdict verdict = known.get(run.get("id").asString());
            run.asObject().put(FIELD, verdict == null ? null : verdict.id());
        }
        return tree;
    }

    @Override
    public void customise(OpenAPI api) {
        JsonSchema verdict = new JsonSchema();
        verdict.addType("string");
        Stream.of(Verdict.values()).forEach(each -> verdict.addEnumItemObject(each.id()));
        requireNonNull(api.getComponents().getSchemas().get("Run"))
                .addProperty(FIELD, new JsonSchema().anyOf(List.of(verdict, new JsonSchema().types(Set.of("null")))));
    }
}
