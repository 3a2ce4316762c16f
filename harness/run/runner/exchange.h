/* Writes the exchange file that asks a probe for some calls. run/probe/protocol.h has its layout.
 */
#pragma once

#include "run/runner/request.h"

typedef struct {
    int descriptor;
    size_t answers_at;
    size_t size; /* with room for the longest answers, most of which is never touched */
} ExchangeFile;

ExchangeFile exchange_write(const ProbeSetup *setup, const ProbeRequest *request);

/* Changes the case's arguments into copies that are as the mistake expects them, in their own
 * order. Does nothing for a NULL mistake, or for the case of a driver. */
void restate_arguments(const KnownMistake *mistake, CaseView *view);
