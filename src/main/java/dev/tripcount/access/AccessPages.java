package dev.tripcount.access;

import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Projects;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@Needs(Permission.ADMINISTER)
class AccessPages {
    private final Projects projects;
    private final Tokens tokens;

    private final boolean signIn;

    private final OidcSettings oidc;

    AccessPages(Projects projects, Tokens tokens, Environment settings, OidcSettings oidc) {
        this.oidc = oidc;
        this.projects = projects;
        this.tokens = tokens;

        this.signIn = SignIn.isOn(settings);
    }

    @GetMapping("/login")
    @Needs(Permission.ENTER)
    String login(Model model) {
        model.addAttribute("provider", oidc.isOn() ? oidc.name() : null);
        return signIn ? "access/login" : "redirect:/";
    }

    @GetMapping("/projects/{project}/tokens")
    @Needs(Permission.MAINTAIN)
    String tokens(@PathVariable String project, Model model) {
        model.addAttribute("project", project).addAttribute("tokens", tokens.of(projects.get(project)));
        return "access/tokens";
    }

    /** It answers with the page, since a redirect would have to keep the secret somewhere. A reload then sends the form again. */
    @PostMapping("/projects/{project}/tokens")
    @Needs(Permission.MAINTAIN)
    String issue(@PathVariable String project, @RequestParam String name, @RequestParam String scope, Model model) {
        if (tokens.of(projects.get(project)).stream()
                .anyMatch(token -> token.name().equals(name.strip()))) {
            model.addAttribute(
                    "refusal",
                    "There is a token named " + Words.quoted(name) + " already. Revoke it, or pick another name.");
        } else {
            model.addAttribute("issued", tokens.issue(projects.get(project), name, scope));
        }
        return tokens(project, model);
    }

    @PostMapping("/projects/{project}/revoke")
    @Needs(Permission.MAINTAIN)
    String revoke(@PathVariable String project, @RequestParam String token) {
        tokens.revoke(projects.get(project), token);
        return "redirect:/projects/{project}/tokens";
    }
}
