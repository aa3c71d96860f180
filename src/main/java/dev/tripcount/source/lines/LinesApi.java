package dev.tripcount.source.lines;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import dev.tripcount.web.RowTable;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API + "/runs/{id}")
@Tag(name = "Sources")
record LinesApi(RequestedRuns requested, RunLines lines) {

    @GetMapping("/files")
    @Operation(summary = "List the source files that a run names, heaviest first")
    Listing<FileRow> files(@PathVariable String id, @ParameterObject ListQuery query) {
        return RowTable.of(
                        FileRow.class,
                        lines.forCaller(requested.get(id)).files(),
                        row -> row.file() + "\n" + requireNonNullElse(row.path(), ""))
                .list(query);
    }

    @GetMapping("/lines")
    @Operation(
            summary = "List a file's lines, with their figures",
            description = "path is a path in the sources, or a file as the profile names it.")
    Listing<LineRow> lines(
            @PathVariable String id,
            @RequestParam @Nullable String path,
            @RequestParam @Nullable String file,
            @ParameterObject ListQuery query) {
        String name = path == null ? file : path;
        if (name == null) {
            throw Problem.badRequest("Give the parameter path: a file or a path from the run's list of files.");
        }
        AnnotatedFile source = lines.forCaller(requested.get(id)).file(name);
        int[] numbers = source.lineNumbers();
        return new RowTable<>(
                        LineRow.class,
                        numbers.length,
                        index -> LineRow.of(source.cost(numbers[index]), source.text(numbers[index])),
                        () -> IntStream.range(0, numbers.length).toArray(),
                        (index, needle) -> ListQuery.contains(source.text(numbers[index]), needle))
                .list(query);
    }
}
