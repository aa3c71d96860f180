package dev.tripcount.run;

import dev.tripcount.commit.Ref;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.domain.Specification;

/** Narrows a project's runs. A blank value lets all through. */
public record RunFilter(
        @Nullable String branch,
        @Nullable String workload,
        @Nullable String environment,
        @Nullable String commit,
        @Nullable String series) {

    public static final RunFilter ALL = new RunFilter(null, null, null, null, null);

    private static final List<String> SEARCHED = List.of(
            "id",
            "moduleName",
            "format",
            "labels.branch",
            "labels.commit",
            "labels.headCommit",
            "labels.workload",
            "labels.environment");

    public RunFilter withCommit(UnaryOperator<String> inFull) {
        return commit == null || commit.isBlank()
                ? this
                : new RunFilter(branch, workload, environment, inFull.apply(commit), series);
    }

    Specification<Run> in(String project, String needle) {
        // No label holds a NUL, and PostgreSQL refuses to be asked for one.
        if (Stream.of(branch, workload, environment, commit, series, needle)
                .anyMatch(value -> value != null && value.indexOf('\0') >= 0)) {
            return (run, query, where) -> where.disjunction();
        }
        return (run, query, where) -> {
            List<jakarta.persistence.criteria.Predicate> all =
                    new ArrayList<>(List.of(where.equal(run.get("project"), project)));
            BiConsumer<String, @Nullable String> equal = (field, value) -> {
                if (value != null && !value.isBlank()) {
                    all.add(where.equal(text(run, field), value));
                }
            };
            equal.accept("labels.branch", branch);
            equal.accept("labels.workload", workload);
            equal.accept("labels.environment", environment);
            if (commit != null && !commit.isBlank()) {
                all.add(where.or(
                        where.equal(text(run, "labels.commit"), commit),
                        where.equal(text(run, "labels.headCommit"), commit)));
            }
            equal.accept("series", series);
            Optional<Integer> pullRequest = Ref.pullRequestOf(needle);
            if (pullRequest.isPresent()) {
                all.add(where.equal(run.get("labels").get("pullRequest"), pullRequest.get()));
            } else if (!needle.isEmpty()) {
                String pattern = "%" + needle.replaceAll("[!%_]", "!$0") + "%";
                Subquery<String> named = query.subquery(String.class);
                jakarta.persistence.criteria.Path<String> name =
                        named.correlate(run).join("parts").get("name");
                named.select(name).where(where.like(where.lower(name), pattern, '!'));
                all.add(where.or(
                        where.exists(named),
                        where.or(SEARCHED.stream()
                                .map(field -> where.like(where.lower(text(run, field)), pattern, '!'))
                                .toList())));
            }
            return where.and(all);
        };
    }

    private static Expression<String> text(Root<Run> run, String field) {
        int dot = field.indexOf('.');
        return dot < 0 ? run.get(field) : run.get(field.substring(0, dot)).get(field.substring(dot + 1));
    }
}
