/* The searches behind the audit. Each is false if memory ran out. */
#ifndef LANTERN_GEN_AUDIT_FINDINGS_H
#define LANTERN_GEN_AUDIT_FINDINGS_H

#include "gen/audit.h"
#include "gen/catalog.h"

typedef struct Audit {
    const AuditInput *input;
    const LtAllocator *allocator;
    Ids ids;
    Catalog catalog;
    LT_ARRAY(const char *) strings; /* in the code, each once */
    LtArena arena;
} Audit;

typedef struct Finding {
    const char *path;
    const char *cause; /* or NULL */
    bool continues;    /* it belongs with the one before */
} Finding;

typedef LT_ARRAY(Finding) Findings;

bool lt_find_case_clashes(Audit *audit, Findings *findings);
bool lt_find_forbidden_names(Audit *audit, Findings *findings);
bool lt_find_identical(Audit *audit, Findings *findings);

/* This fills `strings`, which the rest need. */
bool lt_gather_strings(Audit *audit);

bool lt_find_unused(Audit *audit, Findings *findings);
bool lt_find_unmentioned_data(Audit *audit, Findings *findings);
bool lt_find_not_shipped(Audit *audit, Findings *findings);

#endif
