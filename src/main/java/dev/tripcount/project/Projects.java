package dev.tripcount.project;

import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import dev.tripcount.web.RowTable;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.data.domain.Sort;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;

@Service
public class Projects {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

    /** Published inside the transaction that deletes a project, so that what belongs to it goes too. */
    public record Deleting(String project) {}

    /** Published inside the transaction that changes the setting. */
    public record MainBranchChanged(String project) {}

    private final ProjectRepository repository;
    private final Permissions permissions;
    private final Deletions deletions;
    private final Writes writes;
    private final ApplicationEventPublisher events;

    Projects(
            ProjectRepository repository,
            Permissions permissions,
            Deletions deletions,
            Writes writes,
            ApplicationEventPublisher events) {
        this.permissions = permissions;
        this.deletions = deletions;
        this.repository = repository;
        this.writes = writes;
        this.events = events;
    }

    public static String checkedName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw Problem.badRequest(
                    "The project name " + Words.quoted(name) + " is not allowed. Use up to 100 letters, digits,"
                            + " dots, hyphens and underscores, and start with a letter or a digit.");
        }
        return name;
    }

    public Project get(String name) {
        return repository
                .findById(name)
                .orElseThrow(() ->
                        Problem.notFound("There is no project " + Words.quoted(name) + ". A first upload creates it."));
    }

    public boolean exists(String name) {
        return repository.existsById(name);
    }

    /** A project's settings; the defaults if it does not exist yet. */
    public ProjectSettings settings(String name) {
        return repository.findById(name).map(Project::settings).orElse(ProjectSettings.DEFAULTS);
    }

    /** The newest first. */
    public List<Project> all() {
        return repository.findAll(Sort.by("createdAt").descending());
    }

    /** Only those that the caller may read. */
    public Listing<ProjectJson> list(ListQuery query) {
        List<ProjectJson> all = all().stream()
                .filter(project -> permissions.allow(Permission.READ, project.name()))
                .map(ProjectJson::of)
                .toList();
        return RowTable.of(ProjectJson.class, all, ProjectJson::name).list(query);
    }

    /** A request that was under way when its project was deleted neither brings that back, nor writes to a new one of its name. */
    public Project getOrCreate(String name) {
        return writes.get(() -> {
            Optional<Project> found = repository.findById(name);
            if (Requests.started()
                    .filter(start -> found.isEmpty() || found.get().createdAt().isAfter(start))
                    .filter(start -> deletions.hasProjectSince(name, start))
                    .isPresent()) {
                throw Problem.conflict("The project " + Words.quoted(name)
                        + " was deleted while this was being sent, so nothing was stored.");
            }
            return found.orElseGet(() -> repository.saveAndFlush(new Project(checkedName(name))));
        });
    }

    public Project change(String name, JsonNode changes) {
        return writes.get(() -> {
            Project project = getOrCreate(name);
            String mainBranch = project.settings().mainBranch();
            project.change(changes);
            if (!project.settings().mainBranch().equals(mainBranch)) {
                events.publishEvent(new MainBranchChanged(name));
            }
            return project;
        });
    }

    public void delete(String name) {
        writes.run(() -> {
            Project project = get(name);
            events.publishEvent(new Deleting(name));
            deletions.record(name, Deletions.WHOLE_PROJECT);
            repository.delete(project);
        });
    }
}
