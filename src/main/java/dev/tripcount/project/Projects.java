package dev.tripcount.project;

import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Locks;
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
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Service
public class Projects {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

    /** Published inside the transaction that deletes a project, so that what belongs to it goes too. */
    public record Deleting(String project) {}

    /** Published inside the transaction that changes the setting. */
    public record MainBranchChanged(String project) {}

    /** Published inside the transaction that changes any of the settings of the check. */
    public record RulesChanged(String project) {}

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
                                    + " dots, hyphens and underscores, and start with a letter or a digit.")
                    .at("name");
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

    public boolean namesMainBranch(String name) {
        return repository.findById(name).filter(Project::namesMainBranch).isPresent();
    }

    /** The newest first. */
    public List<Project> all() {
        return repository.findAll(Sort.by("createdAt").descending());
    }

    /** Only those that the caller may read. */
    public Listing<ProjectJson> list(ListQuery query) {
        List<ProjectJson> all = all().stream()
                .filter(project -> permissions.allow(Permission.READ_RUNS, project.name()))
                .map(this::describe)
                .toList();
        return RowTable.of(ProjectJson.class, all, ProjectJson::name).list(query);
    }

    public Project getOrCreate(String name) {
        return writes.get(locksToWrite(name, Locks.inside(name)), () -> {
            Optional<Project> found = repository.findById(name);
            refuseIfDeleted(name, found);
            return found.orElseGet(() -> create(checkedName(name)));
        });
    }

    private Project create(String name) {

        repository.findFirstByNameIgnoreCase(name).ifPresent(other -> {
            throw Problem.conflict("There is a project " + Words.quoted(other.name())
                            + " already, and names may not differ only in case.")
                    .at("name");
        });
        return repository.saveAndFlush(new Project(name));
    }

    /** The usual locks of a write in a project; the whole project if the write has yet to create it. */
    public Locks locksToWrite(String name, Locks usual) {
        Optional<Project> found = repository.findById(name);
        refuseIfDeleted(name, found);
        return found.isPresent() ? usual : Locks.project(name);
    }

    /** A request that was under way when its project was deleted neither brings that back, nor writes to a new one of its name. */
    private void refuseIfDeleted(String name, Optional<Project> found) {
        if (Requests.started()
                .filter(start -> found.isEmpty() || found.get().createdAt().isAfter(start))
                .filter(start -> deletions.hasProjectSince(name, start))
                .isPresent()) {
            throw Problem.conflict("The project " + Words.quoted(name)
                    + " was deleted while this was being sent, so nothing was stored.");
        }
    }

    public Project change(String name, ObjectNode changes) {
        return writes.get(Locks.project(name), () -> {
            Project project = getOrCreate(name);
            JsonNode visibility = changes.remove("visibility");
            if (visibility != null) {
                setVisibility(
                        project,
                        Requests.choice(
                                Project.Visibility.class,
                                "visibility",
                                visibility.isString() ? visibility.asString() : visibility.toString()));
            }
            ProjectSettings before = project.settings();
            project.change(changes);
            if (!project.settings().mainBranch().equals(before.mainBranch())) {
                events.publishEvent(new MainBranchChanged(name));
            } else if (!project.settings().regression().equals(before.regression())) {
                events.publishEvent(new RulesChanged(name));
            }
            return project;
        });
    }

    /** Without its settings for someone who may only read its runs. */
    ProjectJson describe(Project project) {
        return ProjectJson.of(
                project,
                project.visibility() == Project.Visibility.PRIVATE
                        || permissions.allow(Permission.READ, project.name()));
    }

    private void setVisibility(Project project, Project.Visibility visibility) {
        if (project.visibility() != visibility && !permissions.allow(Permission.ADMINISTER, null)) {
            throw new Problem(HttpStatus.FORBIDDEN, "Only the admin can change a project's visibility.");
        }
        project.setVisibility(visibility);
    }

    public void delete(String name) {
        writes.run(Locks.project(name), () -> {
            Project project = get(name);
            events.publishEvent(new Deleting(name));
            deletions.record(name, Deletions.WHOLE_PROJECT);
            repository.delete(project);
        });
    }
}
