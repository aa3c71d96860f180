package dev.tripcount.review.report;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.JsonSchema;
import java.util.Set;
import org.springdoc.core.customizers.GlobalOpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Adds to the OpenAPI schema the links and lines that a check gains when it is served. */
@Component
class CheckDescription implements GlobalOpenApiCustomizer {

    @Override
    public void customise(OpenAPI api) {
        addLink(api, "Check", "url", Set.of("string"));
        addLink(api, "Check", "headline", Set.of("string"));
        addLink(api, "Finding", "function_url", Set.of("string", "null"));
        addLink(api, "Finding", "comparison_url", Set.of("string"));
        addLink(api, "Finding", "line_url", Set.of("string", "null"));
        requireNonNull(api.getComponents().getSchemas().get("Finding"))
                .addProperty("lines", new ArraySchema().items(new JsonSchema().$ref("FindingLine")));
    }

    private static void addLink(OpenAPI api, String schema, String field, Set<String> types) {
        requireNonNull(api.getComponents().getSchemas().get(schema)).addProperty(field, new JsonSchema().types(types));
    }
}
