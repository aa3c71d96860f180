package dev.tripcount.project;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tripcount.web.Requests;
import java.time.Instant;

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
