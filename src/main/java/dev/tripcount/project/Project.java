package dev.tripcount.project;

import dev.tripcount.storage.Ids;
import dev.tripcount.storage.StoredJson;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import org.springframework.util.ConcurrentLruCache;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Entity
public class Project {

    /** Anyone may read a public project's runs and verdicts, but not its sources, originals or settings. */
    public enum Visibility {
        PRIVATE,
        PUBLIC
    }

    private static final String MAIN_BRANCH = "main_branch";

    /** One page asks for a project's settings a hundred times. */
    private static final ConcurrentLruCache<String, ProjectSettings> PARSED =
            new ConcurrentLruCache<>(256, json -> ProjectSettings.DEFAULTS.with(StoredJson.MAPPER.readTree(json)));

    @Id
    private String name;

    private Instant createdAt;

    /** JSON that is read over the defaults, so that a setting added later needs no migration. */
    private String settings;

    private boolean isPublic;

    protected Project() {}

    Project(String name) {
        this.name = name;
        this.createdAt = Ids.now();
        this.settings = "{}";
    }

    public String name() {
        return name;
    }

    public Instant createdAt() {
        return createdAt;
    }

    public ProjectSettings settings() {
        return PARSED.get(settings);
    }

    public Visibility visibility() {
        return isPublic ? Visibility.PUBLIC : Visibility.PRIVATE;
    }

    void setVisibility(Visibility visibility) {
        isPublic = visibility == Visibility.PUBLIC;
    }

    void change(JsonNode changes) {
        ObjectNode all = StoredJson.MAPPER.valueToTree(settings().with(changes));
        if (!(changes.has(MAIN_BRANCH) ? changes.hasNonNull(MAIN_BRANCH) : namesMainBranch())) {
            all.remove(MAIN_BRANCH);
        }
        settings = all.toString();
    }

    /** Whether its main branch was chosen, and is not just the default. */
    boolean namesMainBranch() {
        return StoredJson.MAPPER.readTree(settings).has(MAIN_BRANCH);
    }
}
