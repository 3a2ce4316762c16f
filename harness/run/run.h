/* What the other rooms use of run/. */
#pragma once

#include "run/host/records.h"
#include "run/runner/exchange.h"
#include "run/runner/memcheck.h"
#include "run/runner/reply.h"
#include "run/runner/request.h"
#include "run/runner/runner.h"
#include "run/runner/servers.h"
#include "run/sandbox/cleanup.h"
#include "run/sandbox/guards.h"
#include "run/sandbox/hiding.h"
#include "run/sandbox/launch.h"
#include "run/sandbox/workspace.h"
