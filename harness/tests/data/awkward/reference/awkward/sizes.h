#pragma once

int row_length(void);
