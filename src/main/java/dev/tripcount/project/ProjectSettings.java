package dev.tripcount.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.text.Range;
import dev.tripcount.profile.text.Words;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.storage.StoredJson;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.node.ObjectNode;

/** @param repositoryUrl the web address of the project's repository, to which commits link
 * @param retentionDays after which runs are deleted; null to keep them
 * @param publicBadge whether anyone may see main's verdict as a badge
 */
public record ProjectSettings(
        String mainBranch,
        @Nullable String repositoryUrl,
        Thresholds thresholds,
        RegressionRules regression,
        @Nullable Integer retentionDays,
        boolean publicBadge) {
    public static final ProjectSettings DEFAULTS =
            new ProjectSettings("main", null, Thresholds.DEFAULTS, RegressionRules.DEFAULTS, null, false);

    private static final ObjectReader STRICT = StoredJson.MAPPER
            .readerFor(ProjectSettings.class)
            .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT);

    public ProjectSettings {
        mainBranch = requireNonNullElse(Inputs.label("main_branch", mainBranch), "main");
        repositoryUrl = Inputs.webAddress("repository_url", repositoryUrl);
        if (retentionDays != null) {
            Range.between(1, 36_500, "retention_days", retentionDays);
        }
    }

    /** These settings with some changed. A null restores the default. */
    ProjectSettings with(JsonNode changes) {
        if (!changes.isObject()) {
            throw Problem.badRequest("The settings must be a JSON object, such as {\"main_branch\": \"trunk\"}.");
        }
        ObjectNode merged = StoredJson.MAPPER.valueToTree(this);
        overlay(merged, changes, StoredJson.MAPPER.valueToTree(DEFAULTS));
        try {
            return STRICT.readValue(merged);
        } catch (DatabindException wrong) {
            throw Problem.badRequest(explain(wrong));
        }
    }

    private static void overlay(ObjectNode target, JsonNode changes, JsonNode defaults) {
        changes.properties().forEach(change -> {
            String name = change.getKey();
            if (change.getValue().isObject() && target.get(name) instanceof ObjectNode group) {
                overlay(group, change.getValue(), defaults.path(name));
            } else {
                target.set(name, change.getValue().isNull() ? defaults.get(name) : change.getValue());
            }
        });
    }

    private static String explain(DatabindException wrong) {
        if (wrong.getCause() instanceof Problem problem) {
            return problem.detail();
        }
        if (wrong.getCause() instanceof ProfileException outOfRange) {
            return String.valueOf(outOfRange.getMessage());
        }
        String path = wrong.getPath().stream()
                .map(JacksonException.Reference::getPropertyName)
                .collect(Collectors.joining("."));
        return wrong instanceof UnrecognizedPropertyException
                ? "There is no setting " + Words.quoted(path) + ". GET the project to see its settings."
                : "The setting " + Words.quoted(path) + " has a value of the wrong type. Counts must be whole numbers.";
    }

    /** Where a commit can be seen. GitHub, GitLab and Gitea all answer to this path. */
    public @Nullable String commitUrl(@Nullable String commit) {
        if (repositoryUrl == null || commit == null) {
            return null;
        }
        return repositoryRoot(repositoryUrl) + "/commit/" + UriUtils.encode(commit, UTF_8);
    }

    /**
     * Where a file of a commit can be seen. Null unless its path in the repository is known: it is relative, or passes
     * through a folder with the repository's name, as a CI's checkout does.
     *
     * @param file as a profile names it
     */
    public @Nullable String fileUrl(@Nullable String commit, String file) {
        if (repositoryUrl == null) {
            return null;
        }
        String root = repositoryRoot(repositoryUrl);
        String folder = root.substring(root.lastIndexOf('/')) + "/";
        String path = file.replace('\\', '/').replaceFirst("^(?:\\./)++", "");
        if (path.contains(folder) && path.matches("(?:/|[^/]*[:.]).*")) {
            path = path.substring(path.lastIndexOf(folder) + folder.length());
        } else if (path.matches("/.*|[^/]*:.*|(?!src/|.*/src/).*\\.java")) {
            // A class's name does not say which folder its package is in.
            return null;
        }
        return path.contains("../")
                ? null
                : root + "/blob/" + UriUtils.encode(requireNonNullElse(commit, mainBranch), UTF_8) + "/"
                        + UriUtils.encodePath(path, UTF_8);
    }

    private static String repositoryRoot(String url) {
        return url.replaceFirst("(\\.git)?/*$", "");
    }
}
