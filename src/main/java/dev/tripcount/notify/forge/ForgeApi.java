package dev.tripcount.notify.forge;

import dev.tripcount.notify.delivery.Delivery;
import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.notify.forge.ForgeReports.ForgeJson;
import dev.tripcount.notify.forge.ForgeReports.ForgeTest;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import dev.tripcount.web.RowTable;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API + "/projects/{project}/forge")
@Needs(Permission.MAINTAIN)
@Tag(name = "Notifications")
record ForgeApi(Forges forges, ForgeReports reports) {

    @PutMapping
    @Operation(
            summary = "Set the Git host that receives each commit's verdict",
            description = "kind is github, gitlab or gitea.")
    ForgeJson putForge(@PathVariable String project, @RequestBody Forges.ForgeRequest request) {
        return reports.describe(forges.save(project, request));
    }

    @GetMapping
    @Operation(summary = "Get the Git host, without its token")
    ForgeJson forge(@PathVariable String project) {
        return reports.describe(forges.get(project));
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Remove the Git host, with its token and what is waiting for it")
    void deleteForge(@PathVariable String project) {
        forges.delete(project);
    }

    @PostMapping("/test")
    @Operation(summary = "Try the Git host's address and token, changing nothing")
    ForgeTest testForge(@PathVariable String project) {
        return reports.test(forges.get(project));
    }

    @GetMapping("/deliveries")
    @Operation(summary = "List the Git host's recent statuses and comments")
    Listing<Delivery> forgeDeliveries(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(
                        Delivery.class,
                        reports.deliveries(forges.get(project), DeliveryLog.MOST_LISTED),
                        Delivery::title)
                .list(query);
    }
}
