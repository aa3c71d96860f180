package dev.tripcount.review.report;

import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Permissions;
import dev.tripcount.project.Project;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.rule.Verdict;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import dev.tripcount.web.Show;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Locale;
import java.util.Optional;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Review")
record BadgeApi(Projects projects, CommitVerdicts commits, Permissions permissions) {
    private static final int LABEL_WIDTH = 68;
    private static final int PADDING = 6;
    private static final double LETTER_WIDTH = 6.4;

    @GetMapping(Requests.BADGE)
    @Needs(Permission.ENTER)
    @ApiResponse(responseCode = "200", description = "An SVG image", content = @Content)
    @Operation(
            summary = "Get the verdict of main's last commit, as a badge",
            description = "With the project's setting public_badge, it needs no sign-in, and any site may show it.")
    ResponseEntity<String> badge(@PathVariable String project, HttpServletResponse response) {
        ProjectSettings settings = projects.settings(project);
        if (settings.publicBadge()
                || (projects.exists(project) && projects.get(project).visibility() == Project.Visibility.PUBLIC)) {
            response.setHeader("Cross-Origin-Resource-Policy", "cross-origin");
        } else if (!permissions.allow(Permission.READ, project)) {
            throw new Problem(
                    permissions.caller().isEmpty() ? HttpStatus.UNAUTHORIZED : HttpStatus.FORBIDDEN,
                    "This badge needs permission to read its project, or the project's setting public_badge.");
        }
        return ResponseEntity.ok()
                .contentType(new MediaType("image", "svg+xml"))
                .cacheControl(CacheControl.noCache())
                .body(svg(commits.ofMain(projects.get(project).name())));
    }

    private static String svg(Optional<Verdict> verdict) {
        String word = verdict.map(Show::word).orElse("no commits");
        String colour = switch (verdict.map(Verdict::tone).orElse("")) {
            case "good" -> "#15803d";
            case "bad" -> "#b91c1c";
            case "warn" -> "#a16207";
            default -> "#6b7280";
        };
        long text = Math.round(word.length() * LETTER_WIDTH);
        return String.format(
                Locale.ROOT,
                """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="20" role="img" aria-label="Tripcount: %2$s">
                <rect width="%1$d" height="20" rx="3" fill="%3$s"/>
                <path d="M3 0H%4$dV20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3" fill="#374151"/>
                <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
                <text x="%5$d" y="14" textLength="%6$d">Tripcount</text><text x="%7$d" y="14" textLength="%8$d">%2$s</text>
                </g></svg>
                """,
                LABEL_WIDTH + text + 2 * PADDING,
                word,
                colour,
                LABEL_WIDTH,
                PADDING,
                LABEL_WIDTH - 2 * PADDING,
                LABEL_WIDTH + PADDING,
                text);
    }
}
