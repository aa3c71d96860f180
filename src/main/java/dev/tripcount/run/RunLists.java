package dev.tripcount.run;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.storage.Ids;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import jakarta.persistence.EntityManager;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Root;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.query.QueryUtils;
import org.springframework.stereotype.Service;

/** Lists a project's runs, and the labels that they can be narrowed by. */
@Service
public class RunLists {
    private static final Map<String, String> TEXT_FIELDS = Map.ofEntries(
            Map.entry("id", "id"),
            Map.entry("branch", "labels.branch"),
            Map.entry("commit", "labels.commit"),
            Map.entry("workload", "labels.workload"),
            Map.entry("environment", "labels.environment"),
            Map.entry("format", "format"),
            Map.entry("unit", "unit"),
            Map.entry("module", "moduleName"));
    private static final Map<String, String> OTHER_FIELDS = Map.ofEntries(
            Map.entry("created_at", "createdAt"),
            Map.entry("committed_at", "labels.committedAt"),
            Map.entry("total_weight", "totalWeight"),
            Map.entry("total_self", "totalWeight"),
            Map.entry("work", "labels.work"),
            Map.entry("sampling_rate", "samplingRate"));
    public static final Set<String> SORT_FIELDS = Stream.concat(
                    TEXT_FIELDS.keySet().stream(), OTHER_FIELDS.keySet().stream())
            .collect(Collectors.toUnmodifiableSet());
    private static final Limit MOST_CHOICES = Limit.of(500);

    private final RunRepository repository;
    private final EntityManager entities;

    RunLists(RunRepository repository, EntityManager entities) {
        this.repository = repository;
        this.entities = entities;
    }

    public Listing<Run> list(String project, RunFilter filter, ListQuery query) {
        Specification<Run> wanted = filter.in(project, query.needle());
        int number = Math.min(query.pageNumber(), Integer.MAX_VALUE / query.pageSize());
        PageRequest page = PageRequest.of(number, query.pageSize(), order(query));
        // Always true, but without it H2 picks the foreign key's index, and reads and sorts all of the project's runs.
        Specification<Run> byUpload = (run, select, where) -> where.lessThan(run.get("createdAt"), Ids.END_OF_TIME);
        List<Run> found = repository
                .findBy(wanted.and(byUpload).and(listed(filter)), runs -> runs.slice(page))
                .getContent();
        // Counting those that are left out needs only indexes.
        Specification<Run> further = (run, select, where) -> where.greaterThan(uploadId(run), "");
        long total = count(wanted) - (namesSeries(filter) ? 0 : count(wanted.and(further)));
        return new Listing<>(found, total, query.pageNumber(), query.pageSize());
    }

    /** An upload is listed once, unless the series of one of its further metrics is asked for. No index fits this wording. */
    private static Specification<Run> listed(RunFilter filter) {
        return (run, select, where) ->
                namesSeries(filter) ? where.conjunction() : where.equal(where.coalesce(uploadId(run), ""), "");
    }

    private static Expression<String> uploadId(Root<Run> run) {
        return run.get("metricRow").get("uploadId");
    }

    private static boolean namesSeries(RunFilter filter) {
        return filter.series() != null && !filter.series().isBlank();
    }

    /** The ids of a whole list, in its order, for a caller that narrows it further. */
    public List<String> ids(String project, RunFilter filter, ListQuery query) {
        CriteriaBuilder builder = entities.getCriteriaBuilder();
        CriteriaQuery<String> ids = builder.createQuery(String.class);
        Root<Run> run = ids.from(Run.class);
        ids.select(run.get("id"))
                .where(filter.in(project, query.needle()).and(listed(filter)).toPredicate(run, ids, builder))
                .orderBy(QueryUtils.toOrders(order(query), run, builder));
        return entities.createQuery(ids).getResultList();
    }

    public Listing<Run> page(List<String> ids, ListQuery query) {
        Listing<String> page = Listing.of(ids, query);
        List<Run> runs = repository.findAllById(page.items()).stream()
                .sorted(Comparator.comparingInt(run -> page.items().indexOf(run.id())))
                .toList();
        return new Listing<>(runs, page.total(), page.page(), page.size());
    }

    private static Sort order(ListQuery query) {
        String field = requireNonNullElse(query.sort(), "created_at");
        String property = TEXT_FIELDS.getOrDefault(field, OTHER_FIELDS.get(field));
        if (property == null) {
            throw query.unknownSort(SORT_FIELDS);
        }
        // H2 takes rows in an index's order only if the order starts with the index's first column.
        Sort sort = Sort.by("project")
                .and(Sort.by(
                        query.descending(TEXT_FIELDS.containsKey(field)) ? Sort.Direction.DESC : Sort.Direction.ASC,
                        property));
        return property.equals("createdAt")
                ? sort
                : sort.and(Sort.by("createdAt").descending());
    }

    /** Spring Data would count the ids, which reads every row. This needs only an index. */
    private long count(Specification<Run> wanted) {
        CriteriaBuilder builder = entities.getCriteriaBuilder();
        CriteriaQuery<Long> count = builder.createQuery(Long.class);
        count.select(builder.count(builder.literal(1)))
                .where(wanted.toPredicate(count.from(Run.class), count, builder));
        return entities.createQuery(count).getSingleResult();
    }

    public List<String> branches(String project) {
        return repository.branchesOf(project, MOST_CHOICES);
    }

    public List<String> workloads(String project) {
        return repository.workloadsOf(project, MOST_CHOICES);
    }
}
