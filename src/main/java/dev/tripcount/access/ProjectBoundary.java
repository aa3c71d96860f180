package dev.tripcount.access;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.RunOwners;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import dev.tripcount.web.Show;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Holds every route to the projects that its request names, in one place, so that no controller can forget to. */
@Component
record ProjectBoundary(CallerPermissions permissions, Accounts accounts, RunOwners runs)
        implements HandlerInterceptor, WebMvcConfigurer {
    private static final List<String> RUN_PARAMETERS = List.of("base", "head");

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        boolean administers = permissions.allow(Permission.ADMINISTER, null);
        List<String> projects = List.of();
        if (!administers && handler instanceof HandlerMethod route && isOurs(route)) {
            projects = projectsNamed(request, route);
            Permission needed = needed(request, route, projects);
            if (needed != Permission.ENTER
                    && (projects.isEmpty()
                            || !projects.stream().allMatch(project -> permissions.allow(needed, project)))) {
                throw refusal(new Problem(
                        HttpStatus.FORBIDDEN,
                        "This needs permission to " + Show.word(needed)
                                + (projects.isEmpty() ? "" : " in the project " + Words.quoted(projects.get(0)))
                                + ". Ask the admin for a role, or use another token."));
            }
        }
        if (!Requests.isApi(request)) {
            // Pages leave out what the caller would be refused.
            request.setAttribute("caller", permissions.caller().orElse(null));
            request.setAttribute(
                    "visitor",
                    permissions.isVisitor() && !Requests.path(request).equals("/login"));
            request.setAttribute(
                    "hasPassword",
                    !administers
                            && permissions
                                    .caller()
                                    .filter(accounts::hasPassword)
                                    .isPresent());
            request.setAttribute(
                    "member",
                    administers
                            || (!projects.isEmpty()
                                    && projects.stream()
                                            .allMatch(project -> permissions.allow(Permission.READ, project))));
            request.setAttribute("administers", administers);
            request.setAttribute(
                    "maintains",
                    administers
                            || projects.stream().anyMatch(project -> permissions.allow(Permission.MAINTAIN, project)));
        }
        return true;
    }

    private static boolean isOurs(HandlerMethod route) {
        return route.getBeanType().getName().startsWith("dev.tripcount.");
    }

    private static Permission needed(HttpServletRequest request, HandlerMethod route, List<String> projects) {
        Needs stated = route.hasMethodAnnotation(Needs.class)
                ? route.getMethodAnnotation(Needs.class)
                : route.getBeanType().getAnnotation(Needs.class);
        if (stated != null) {
            return stated.value();
        }
        if (projects.isEmpty()) {
            return Permission.ADMINISTER;
        }
        return request.getMethod().equals("GET") || request.getMethod().equals("HEAD")
                ? Permission.READ_RUNS
                : Permission.MAINTAIN;
    }

    private List<String> projectsNamed(HttpServletRequest request, HandlerMethod route) {
        Map<?, ?> path = (Map<?, ?>) request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
        List<String> projects = new ArrayList<>();
        if (path.get("project") instanceof String project) {
            projects.add(project);
        }
        if (path.get("id") instanceof String run) {
            projects.add(projectOf(run));
        }
        // Only parameters that the route itself takes, or adding one would open a route that is for the admin.
        Arrays.stream(route.getMethod().getParameters())
                .map(java.lang.reflect.Parameter::getName)
                .filter(RUN_PARAMETERS::contains)
                .forEach(name -> projects.add(projectOf(
                        String.join(",", requireNonNullElse(request.getParameterValues(name), new String[0])))));
        return projects;
    }

    /** A run that the caller may not read looks like one that does not exist. */
    private String projectOf(String run) {
        return runs.projectOf(run)
                .filter(project -> permissions.allow(Permission.READ_VERDICTS, project))
                .orElseThrow(
                        () -> refusal(Problem.notFound("There is no run " + Words.quoted(run) + " that you may see.")));
    }

    /** A visitor is asked to sign in instead. */
    private RuntimeException refusal(Problem problem) {
        return permissions.isVisitor() ? new AccessDeniedException("Not public") : problem;
    }
}
