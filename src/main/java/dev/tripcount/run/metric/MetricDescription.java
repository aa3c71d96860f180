package dev.tripcount.run.metric;

import dev.tripcount.web.Requests;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springdoc.core.customizers.GlobalOpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Describes the parameters that {@link RequestedRuns} reads for itself. */
@Component
class MetricDescription implements GlobalOpenApiCustomizer {

    private static final Pattern TAKES_METRIC =
            Pattern.compile(Requests.API + "/(?:compare|.*/merges|runs/\\{id}(?!/pin|/original|/sources).*)");

    @Override
    public void customise(OpenAPI api) {
        api.getPaths()
                .forEach((path, item) -> Stream.of(item.getGet(), item.getPost())
                        .filter(operation ->
                                operation != null && TAKES_METRIC.matcher(path).matches())
                        .forEach(operation -> operation
                                .addParametersItem(new QueryParameter()
                                        .name("metric")
                                        .description(
                                                "One of the run's metrics. Default: the one that it was uploaded with; for a check, all that are checked")
                                        .schema(new StringSchema()))
                                .addParametersItem(new QueryParameter()
                                        .name("test")
                                        .description("One of the run's tests. A check and a history ignore it")
                                        .schema(new StringSchema()))));
    }
}
