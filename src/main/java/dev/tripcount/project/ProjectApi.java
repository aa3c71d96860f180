package dev.tripcount.project;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import dev.tripcount.web.RowTable;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping(Requests.API + "/projects")
@Tag(name = "Projects")
record ProjectApi(Projects projects, Deletions deletions) {
    private static final int MOST_DELETIONS = 10_000;

    @GetMapping("/{project}/deletions")
    @Needs(Permission.READ)
    @Operation(summary = "List who deleted what")
    Listing<Deletions.Deletion> deletions(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(Deletions.Deletion.class, deletions.of(project, MOST_DELETIONS), Deletions.Deletion::what)
                .list(query);
    }

    @Needs(Permission.ENTER)
    @GetMapping
    @Operation(summary = "List projects")
    Listing<ProjectJson> projects(@ParameterObject ListQuery query) {
        return projects.list(query);
    }

    @GetMapping("/{project}")
    @Operation(summary = "Get a project and its settings")
    ProjectJson project(@PathVariable String project) {
        return projects.describe(projects.get(project));
    }

    @PutMapping("/{project}")
    @Operation(summary = "Create a project, or change the settings given; null restores a default")
    ResponseEntity<ProjectJson> putProject(
            @PathVariable String project, @RequestBody(required = false) @Nullable ObjectNode settings) {
        HttpStatus status = projects.exists(project) ? HttpStatus.OK : HttpStatus.CREATED;
        ObjectNode changes = requireNonNullElse(settings, JsonNodeFactory.instance.objectNode());
        // What GET gave can be sent back.
        changes.remove(List.of("name", "url", "created_at"));
        return ResponseEntity.status(status).body(projects.describe(projects.change(project, changes)));
    }

    @DeleteMapping("/{project}")
    @Needs(Permission.ADMINISTER)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a project and all its runs")
    void deleteProject(@PathVariable String project) {
        projects.delete(project);
    }
}
