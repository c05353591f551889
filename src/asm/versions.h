/* Finds a line of one version of a file or a program in another. */
#pragma once

#include "asm/outline.h"
#include "asm/source_map.h"

/* Two versions, with their statements paired. It points to neither; versions_free() releases it. */
typedef struct {
    Outline from, to;
} Versions;

/* Hashes by which a deleted statement is known if it comes back. All zeros is no statement. */
typedef struct {
    uint64_t own, above, below;
} Fingerprint;

typedef struct {
    int line;
    bool is_gone; /* the other version has no such statement, so this is the next one, or else the last */
    int file;     /* NO_FILE if the statement has gone, and its file too */
    Fingerprint statement;
} FollowedLine;

Versions versions_of(const Program *from, const Program *to);
/* Of one file, which is MAIN_FILE in both. Neither needs to assemble. */
Versions versions_of_file(const Source *from, const Source *to);
void versions_free(Versions *versions);
/* A line with no statement stands for the next that has one. A statement that was edited is found in its new
 * form, and one that was moved in its new place, which may be in another file. */
FollowedLine versions_follow(const Versions *versions, FileLine line);
/* The same, from the later version to the earlier. */
FollowedLine versions_follow_back(const Versions *versions, FileLine line);
/* Whether the later version has brought back a statement that was gone, under the same proc and label, and
 * beside one of its old neighbours. */
bool versions_find_added(const Versions *versions, Fingerprint statement, FileLine *line);
