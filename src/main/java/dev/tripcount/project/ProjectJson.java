package dev.tripcount.project;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Schema(name = "Project")
public record ProjectJson(
        String name,
        String url,
        Instant createdAt,
        Project.Visibility visibility,
        @JsonUnwrapped @Nullable ProjectSettings settings) {
    static ProjectJson of(Project project, boolean withSettings) {
        return new ProjectJson(
                project.name(),
                Requests.baseUrl() + "/projects/" + project.name(),
                project.createdAt(),
                project.visibility(),
                withSettings ? project.settings() : null);
    }
}
