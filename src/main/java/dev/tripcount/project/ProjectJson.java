package dev.tripcount.project;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;

@Schema(name = "Project")
public record ProjectJson(
        String name,
        String url,
        Instant createdAt,
        @JsonUnwrapped ProjectSettings settings) {
    static ProjectJson of(Project project) {
        return new ProjectJson(
                project.name(),
                Requests.baseUrl() + "/projects/" + project.name(),
                project.createdAt(),
                project.settings());
    }
}
